import { abortable } from "../async.ts";
import { LIMITS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import type { WaitingOn } from "./events.ts";
import type { Entry, LogEvent, ReadOptions } from "./turn.ts";

/** What an entry costs to keep, apart from its text. */
const ENTRY_LENGTH = 200;
const OUTPUT_LEFT_OUT = "[left out, because the turn's events were not being read]";
const PROGRESS_LEFT_OUT =
  "This reader is too far behind the turn, so some tool output and progress events are left out.";

type Delta = Extract<LogEvent, { delta: string }>;

/** An old entry. If it joins several deltas, `offsets` has where each of them starts in its text. */
interface Condensed<Output> {
  entry: Entry<Output>;
  offsets: number[];
}

/**
 * A turn's events, numbered from 1, for any number of readers. An entry never changes once a reader
 * has had it, and until then the next delta of its stream is added to it.
 *
 * The newest `LIMITS.logLength` are kept whole. Older entries are condensed: tool output and progress
 * go, and all else stays, the model's words included.
 */
export class TurnLog<Output = undefined> {
  readonly #onQuiet: (() => void) | undefined;
  readonly #recent: Map<number, Entry<Output>> = new Map();
  readonly #condensed: Condensed<Output>[] = [];
  /** The entries up to this number have been condensed. */
  #condensedSeq: number = 0;
  #lastSeq: number = 0;
  #recentLength: number = 0;
  /** The event of the newest entry, if it is a delta that nobody has read. */
  #growing: Delta | undefined;
  #ended: boolean = false;
  #appended: PromiseWithResolvers<void> | undefined;
  #wait: { on: WaitingOn; since: number } | undefined;
  #reminders: NodeJS.Timeout | undefined;
  #quiet: boolean = false;

  /** While nothing happens, the log repeats what the turn waits on, and calls `onQuiet` each time. */
  constructor(onQuiet?: () => void) {
    this.#onQuiet = onQuiet;
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** A `result` ends the log, and whatever follows it is ignored. */
  append(event: LogEvent<Output>): void {
    if (this.#ended) return;
    this.#quiet = false;
    const growing = this.#growing;
    if (growing && "delta" in event && isSameStream(growing, event)) {
      growing.delta += event.delta;
      if (event.type === "tool") this.#grow(event.delta.length);
      return;
    }
    if (event.type === "waiting") this.#startWaiting(event.on);
    if (event.type === "result") {
      this.#ended = true;
      clearInterval(this.#reminders);
    }
    this.#add(event);
  }

  async *read({ after = 0, signal }: ReadOptions = {}): AsyncGenerator<Entry<Output>, void> {
    if (!Number.isInteger(after) || after < 0)
      throw new CodexError("invalid", `"after" must be the "seq" of an entry, or 0.`);
    let warned = false;
    for (let seq = after; seq < this.#lastSeq || !this.#ended;) {
      signal?.throwIfAborted();
      if (seq >= this.#lastSeq) {
        this.#appended ??= Promise.withResolvers();
        await (signal ? abortable(this.#appended.promise, signal) : this.#appended.promise);
        continue;
      }
      const [entry, firstSeq] = this.#entryAfter(seq);
      if (firstSeq > seq + 1 && !warned) {
        warned = true;
        const event = { type: "notice", message: PROGRESS_LEFT_OUT } as const;
        yield { seq: firstSeq - 1, time: entry.time, event };
      }
      seq = entry.seq;
      yield entry;
    }
  }

  #add(given: LogEvent<Output>): void {
    const length = lengthOf(given);
    // A delta is copied because it may grow, and the log of a turn that follows this one shares it.
    this.#growing = "delta" in given ? { ...given } : undefined;
    const event = this.#growing ?? given;
    const seq = ++this.#lastSeq;
    this.#recent.set(seq, { seq, time: Date.now(), event });
    this.#grow(length);
    this.#appended?.resolve();
    this.#appended = undefined;
  }

  /** Condenses each entry that has more than the limit after it, so one large result does not lose itself. */
  #grow(length: number): void {
    this.#recentLength += length;
    while (this.#recentLength > LIMITS.logLength) {
      const oldest = this.#recent.get(this.#condensedSeq + 1) as Entry<Output>;
      const rest = this.#recentLength - lengthOf(oldest.event);
      if (rest <= LIMITS.logLength) break;
      this.#recent.delete(++this.#condensedSeq);
      this.#recentLength = rest;
      this.#condense(oldest);
    }
    // Unread output must not pile up in a single entry, which could never be condensed.
    if (this.#growing?.type === "tool" && this.#growing.delta.length > LIMITS.logLength / 16)
      this.#growing = undefined;
  }

  #condense(entry: Entry<Output>): void {
    const { event } = entry;
    if (isProgress(event)) return;
    const last = this.#condensed.at(-1);
    const before = last?.entry.seq === entry.seq - 1 ? last.entry.event : undefined;
    if (last && before && "delta" in before && "delta" in event && isSameStream(before, event)) {
      last.offsets.push(before.delta.length);
      last.entry = { ...entry, event: { ...event, delta: before.delta + event.delta } };
    } else if (event.type === "tool" && event.phase === "end" && (event.output || event.media)) {
      const short = { ...event, output: OUTPUT_LEFT_OUT, media: undefined };
      this.#condensed.push({ entry: { ...entry, event: short }, offsets: [0] });
    } else this.#condensed.push({ entry, offsets: [0] });
  }

  /** The next entry that is kept, and the number of the first entry that it stands for. */
  #entryAfter(seq: number): [entry: Entry<Output>, firstSeq: number] {
    const old = seq < this.#condensedSeq ? firstAfter(this.#condensed, seq) : undefined;
    if (!old) {
      const next = Math.max(seq, this.#condensedSeq) + 1;
      if (next === this.#lastSeq) this.#growing = undefined;
      return [this.#recent.get(next) as Entry<Output>, next];
    }
    const { entry, offsets } = old;
    const firstSeq = entry.seq - offsets.length + 1;
    if (seq < firstSeq) return [entry, firstSeq];
    const event = entry.event as Delta;
    const delta = event.delta.slice(offsets[seq + 1 - firstSeq]);
    return [{ ...entry, event: { ...event, delta } }, seq + 1];
  }

  #startWaiting(on: WaitingOn): void {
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
}

function firstAfter<Output>(
  sorted: Condensed<Output>[],
  seq: number,
): Condensed<Output> | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as Condensed<Output>).entry.seq > seq) high = middle;
    else low = middle + 1;
  }
  return sorted[low];
}

function isProgress(event: LogEvent<unknown>): boolean {
  if (event.type === "tool") return event.phase === "output";
  return event.type === "waiting" || event.type === "usage" || event.type === "hook";
}

/** How much condensing an entry can save. */
function lengthOf(event: LogEvent<unknown>): number {
  if (event.type !== "tool" || event.phase === "start") return ENTRY_LENGTH;
  if (event.phase === "output") return ENTRY_LENGTH + event.delta.length;
  const mediaLength = (event.media ?? []).reduce((sum, { url }) => sum + url.length, 0);
  return ENTRY_LENGTH + event.output.length + mediaLength;
}

function isSameStream(a: Delta, b: Delta): boolean {
  return (
    a.type === b.type &&
    (a.type === "tool" ? a.id : a.itemId) === (b.type === "tool" ? b.id : b.itemId)
  );
}
