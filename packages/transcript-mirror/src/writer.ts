import { within } from "@codex-harness/client/internal";
import type { TranscriptRecord, TranscriptSink } from "./records.ts";

/** How long a sink may keep a turn waiting. It normally takes under a millisecond. */
const SINK_TIMEOUT_MS = 2_000;

/** Changes a record on its way to the sink, or drops it. Markers do not pass through it. */
export type Prepare = (
  record: TranscriptRecord,
) => TranscriptRecord | undefined | Promise<TranscriptRecord | undefined>;

/** Rejects if work on a sink takes longer than a turn should wait for it. */
export function withSinkTimeout<T>(work: T | Promise<T>): Promise<T> {
  return within(
    Promise.resolve(work),
    SINK_TIMEOUT_MS,
    () => new Error(`it did not answer within ${SINK_TIMEOUT_MS} ms`),
  );
}

/**
 * Writes in order, in the background. After a failure it writes nothing more, so the mirror is
 * always the start of the conversation with no gap, and catching up can finish it.
 */
export class MirrorWriter {
  readonly #sink: TranscriptSink;
  readonly #prepare: Prepare;
  #written: Promise<void> = Promise.resolve();
  #abandoned: boolean = false;

  constructor(sink: TranscriptSink, prepare: Prepare = (record) => record) {
    this.#sink = sink;
    this.#prepare = prepare;
  }

  write(records: readonly TranscriptRecord[]): void {
    if (records.length === 0) return;
    this.#enqueue(async () => {
      const prepared: TranscriptRecord[] = [];
      for (const record of records) {
        const kept = record.role === "marker" ? record : await this.#prepare(record);
        if (kept) prepared.push(kept);
      }
      if (!this.#abandoned) await this.#sink.append(prepared);
    });
  }

  /** Removes a turn, after all that has been written so far. */
  rewind(turnId: string): void {
    this.#enqueue(async () => {
      if (!this.#abandoned) await this.#sink.rewind(turnId);
    });
  }

  /** Drops the writes that have not been made yet, and all later ones. */
  abandon(): void {
    this.#abandoned = true;
  }

  /** Rejects if a write failed, or is too slow to wait for. */
  async flush(): Promise<void> {
    await withSinkTimeout(this.#written).catch((error: unknown) => {
      this.abandon();
      throw error;
    });
  }

  #enqueue(change: () => Promise<void>): void {
    this.#written = this.#written.then(change);
    // Reported by `flush`.
    this.#written.catch(() => {});
  }
}
