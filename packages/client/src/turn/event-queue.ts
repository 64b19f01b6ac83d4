import { CodexError } from "../errors.ts";
import type { TurnEvent } from "./events.ts";

/** Holds a turn's events until they are read. Unread deltas are merged, never dropped. */
export class EventQueue implements AsyncIterable<TurnEvent> {
  #events: (TurnEvent | undefined)[] = [];
  #next: number = 0;
  #ended: boolean = false;
  #reading: boolean = false;
  #wake: (() => void) | undefined;

  push(event: TurnEvent): void {
    if (this.#ended) return;
    const last = this.#events[this.#events.length - 1];
    if (last && "delta" in last && "delta" in event && sameStream(last, event))
      last.delta += event.delta;
    else this.#events.push(event);
    this.#wakeReader();
  }

  end(): void {
    this.#ended = true;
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

  #take(): TurnEvent | undefined {
    const event = this.#events[this.#next];
    if (event) this.#events[this.#next++] = undefined;
    else [this.#events, this.#next] = [[], 0];
    return event;
  }

  #wakeReader(): void {
    this.#wake?.();
    this.#wake = undefined;
  }
}

type Delta = Extract<TurnEvent, { delta: string }>;

function sameStream(a: Delta, b: Delta): boolean {
  return (
    a.type === b.type &&
    (a.type === "tool" ? a.id : a.itemId) === (b.type === "tool" ? b.id : b.itemId)
  );
}
