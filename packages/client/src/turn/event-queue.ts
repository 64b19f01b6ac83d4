import { LIMITS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import type { TurnEvent, WaitingOn } from "./events.ts";

/** What an event costs to keep, apart from its text. */
const EVENT_LENGTH = 200;
const LEFT_OUT = "[left out, because the turn's events were not being read]";

/**
 * Holds a turn's events until they are read. Unread deltas are merged, and the model's words are never
 * dropped. While nothing happens, it repeats what the turn waits on.
 */
export class EventQueue implements AsyncIterable<TurnEvent> {
  readonly #onQuiet: (() => void) | undefined;
  #events: (TurnEvent | undefined)[] = [];
  #next: number = 0;
  #ended: boolean = false;
  #reading: boolean = false;
  #wake: (() => void) | undefined;
  /** The length of the unread events that may be left out. */
  #unread: number = 0;
  #wait: { on: WaitingOn; since: number } | undefined;
  #reminders: NodeJS.Timeout | undefined;
  #quiet: boolean = false;

  /** `onQuiet` is called with each reminder. */
  constructor(onQuiet?: () => void) {
    this.#onQuiet = onQuiet;
  }

  push(event: TurnEvent): void {
    if (this.#ended) return;
    this.#quiet = false;
    if (event.type === "waiting") this.#noteWait(event.on);
    this.#add(event);
  }

  end(): void {
    this.#ended = true;
    clearInterval(this.#reminders);
    this.#wakeReader();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<TurnEvent, void> {
    if (this.#reading)
      throw new CodexError("invalid", "A turn's events have one reader at a time.");
    this.#reading = true;
    try {
      while (true) {
        const event = this.#take();
        if (event) yield event;
        else if (this.#ended) return;
        else await new Promise<void>((resolve) => (this.#wake = resolve));
      }
    } finally {
      this.#reading = false;
    }
  }

  #add(given: TurnEvent): void {
    const event = given.type === "text" ? given : this.#admit(given);
    if (!event) return;
    const last = this.#events[this.#events.length - 1];
    if (last && "delta" in last && "delta" in event && sameStream(last, event)) {
      last.delta += event.delta;
      if (event.type === "tool") this.#unread -= EVENT_LENGTH;
    } else this.#events.push(event);
    this.#wakeReader();
  }

  #admit(event: TurnEvent): TurnEvent | undefined {
    const full = this.#unread > LIMITS.unreadLength && sparableLength(event) > 0;
    const isResult = event.type === "tool" && event.phase === "end";
    if (full && !isResult) return undefined;
    const kept = full && isResult ? { ...event, output: LEFT_OUT, media: undefined } : event;
    this.#unread += sparableLength(kept);
    return kept;
  }

  #take(): TurnEvent | undefined {
    const event = this.#events[this.#next];
    if (event) this.#events[this.#next++] = undefined;
    else [this.#events, this.#next] = [[], 0];
    if (event && this.#unread > 0) this.#unread -= sparableLength(event);
    return event;
  }

  #noteWait(on: WaitingOn): void {
    if (on !== this.#wait?.on) this.#wait = { on, since: Date.now() };
    this.#reminders ??= setInterval(() => this.#remind(), TIME.reminder).unref();
  }

  #remind(): void {
    if (this.#quiet && this.#wait) {
      this.#add({ type: "waiting", on: this.#wait.on, forMs: Date.now() - this.#wait.since });
      this.#onQuiet?.();
    }
    this.#quiet = true;
  }

  #wakeReader(): void {
    this.#wake?.();
    this.#wake = undefined;
  }
}

/** The size of an event that only tells of progress, or of a tool's output. For any other, 0. */
function sparableLength(event: TurnEvent): number {
  switch (event.type) {
    case "tool":
      if (event.phase === "start") return 0;
      if (event.phase === "output") return EVENT_LENGTH + event.delta.length;
      return (event.media ?? []).reduce((sum, { url }) => sum + url.length, event.output.length);
    case "waiting":
    case "usage":
    case "hook":
      return EVENT_LENGTH;
    default:
      return 0;
  }
}

type Delta = Extract<TurnEvent, { delta: string }>;

function sameStream(a: Delta, b: Delta): boolean {
  return (
    a.type === b.type &&
    (a.type === "tool" ? a.id : a.itemId) === (b.type === "tool" ? b.id : b.itemId)
  );
}
