import { MASK, type Secrets } from "@codex-harness/secrets";
import type { TurnEvent } from "./events.ts";

type Delta = Extract<TurnEvent, { delta: string }>;

/** The fields of events that hold free text. The others are ids, statuses, paths and images. */
const TEXT_FIELDS = [
  "texts",
  "text",
  "questions",
  "steps",
  "input",
  "output",
  "message",
  "rationale",
  "summary",
];

/** A shorter start of a secret gives nothing away, and is more likely the end of an ordinary word. */
const SHORTEST_TELLING_START = 8;

/**
 * Masks one turn's events. The end of a delta that could be the start of a secret waits for the next
 * delta of its stream, so the deltas still add up to the masked whole.
 */
export class EventMasker {
  readonly #secrets: Secrets;
  readonly #emit: (event: TurnEvent) => void;
  /** What is held back of the model's words. It writes one item at a time. */
  #words: Extract<Delta, { itemId: string }> | undefined;
  /** What is held back of each running command's output. */
  readonly #outputs: Map<string, Delta> = new Map();

  constructor(secrets: Secrets, emit: (event: TurnEvent) => void) {
    this.#secrets = secrets;
    this.#emit = emit;
  }

  push(event: TurnEvent): void {
    if (this.#secrets.masker.isEmpty) return this.#emit(event);
    if (event.type === "text" || event.type === "reasoning") {
      if (this.#words && this.#words.itemId !== event.itemId) this.#releaseWords(false);
      this.#words = this.#pass(event, this.#words);
    } else if (event.type === "tool" && event.phase === "output") {
      const held = this.#pass(event, this.#outputs.get(event.id));
      if (held) this.#outputs.set(event.id, held);
      else this.#outputs.delete(event.id);
    } else {
      if (this.#endsWords(event)) this.#releaseWords(event.type === "message");
      if (event.type === "tool" && event.phase === "end") {
        this.#release(this.#outputs.get(event.id), event.status !== "unfinished");
        this.#outputs.delete(event.id);
      }
      this.#emit(this.#masked(event));
    }
  }

  /** Call when the turn has no more events. */
  end(): void {
    this.#releaseWords(false);
    for (const held of this.#outputs.values()) this.#release(held, false);
    this.#outputs.clear();
  }

  /** Emits what is safe to show of a delta, and returns the rest. */
  #pass<Event extends Delta>(event: Event, earlier: Delta | undefined): Event | undefined {
    if (!earlier && this.#secrets.masker.isClear(event.delta)) {
      this.#emit(event);
      return undefined;
    }
    const text = earlier ? earlier.delta + event.delta : event.delta;
    const [delta, held] = this.#secrets.masker.maskStart(text);
    if (delta === event.delta) this.#emit(event);
    else if (delta) this.#emit({ ...event, delta });
    return held ? { ...event, delta: held } : undefined;
  }

  #endsWords(event: TurnEvent): boolean {
    if (event.type === "message") return event.itemId === this.#words?.itemId;
    if (event.type === "input" || event.type === "compaction") return true;
    // Reasoning has no event for its end. A message has, and a call can be announced in the middle of one.
    const acts =
      event.type === "plan" ||
      (event.type === "tool" && event.phase === "start" && !event.subAgent);
    return acts && this.#words?.type === "reasoning";
  }

  #releaseWords(isWhole: boolean): void {
    this.#release(this.#words, isWhole);
    this.#words = undefined;
  }

  #release(held: Delta | undefined, isWhole: boolean): void {
    if (!held) return;
    const wasCutInSecret = !isWhole && held.delta.length >= SHORTEST_TELLING_START;
    this.#emit({ ...held, delta: wasCutInSecret ? MASK : this.#secrets.mask(held.delta) });
  }

  #masked(event: TurnEvent): TurnEvent {
    const masked: Record<string, unknown> = { ...event };
    for (const field of TEXT_FIELDS)
      if (field in masked) masked[field] = this.#secrets.maskAll(masked[field]);
    return masked as TurnEvent;
  }
}
