import { within } from "@codex-harness/client";
import type { TranscriptRecord, TranscriptSink } from "./records.ts";

/** How long a sink may keep a turn waiting. It normally takes under a millisecond. */
const PATIENCE_MS = 2_000;

/** Changes a record on its way to the sink, or drops it. Markers do not pass through it. */
export type Prepare = (
  record: TranscriptRecord,
) => TranscriptRecord | undefined | Promise<TranscriptRecord | undefined>;

/** Waits for a sink, but not for long. */
export function patiently<T>(work: Promise<T>): Promise<T> {
  return within(work, PATIENCE_MS, () => new Error(`it did not answer within ${PATIENCE_MS} ms`));
}

/**
 * Writes in order, behind the turn's back. After a failure it writes nothing more, so the mirror is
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
      for (const record of records)
        prepared.push(
          ...[(record.role === "marker" ? record : await this.#prepare(record)) ?? []].flat(),
        );
      if (!this.#abandoned) await this.#sink.append(prepared);
    });
  }

  /** Removes a turn, after all that has been written so far. */
  rewind(turnId: string): void {
    this.#enqueue(async () => {
      if (!this.#abandoned) await this.#sink.rewind(turnId);
    });
  }

  /** Rejects if a write failed, or is too slow to wait for. */
  async flush(): Promise<void> {
    await patiently(this.#written).catch((error: unknown) => {
      this.#abandoned = true;
      throw error;
    });
  }

  #enqueue(change: () => Promise<void>): void {
    this.#written = this.#written.then(change);
    // Reported by `flush`.
    this.#written.catch(() => {});
  }
}
