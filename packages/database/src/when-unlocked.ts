// `node:sqlite` is synchronous, so SQLite's own wait for a lock would stop every turn in the process.
import type { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { isLocked, onFile } from "./errors.ts";

/** How long to wait for another process's write, which takes milliseconds. */
export const LOCK_WAIT_MS = 10_000;
const LONGEST_PAUSE_MS = 50;

/** Runs `work` at once, and again for as long as another process has the file locked, up to a limit. */
export async function whenUnlocked<T>(
  path: string,
  work: () => T,
  signal?: AbortSignal,
): Promise<T> {
  const deadline = performance.now() + LOCK_WAIT_MS;
  for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    try {
      return onFile(path, work);
    } catch (error) {
      if (!isLocked(error) || performance.now() > deadline) throw error;
    }
    await sleep(pauseMs);
    signal?.throwIfAborted();
  }
}

/** Runs writes in order, without blocking the event loop, for a database whose reads stay synchronous. */
export class WriteQueue {
  readonly #path: string;
  readonly #opened: () => DatabaseSync;
  #waiting: Promise<unknown> | undefined;

  constructor(path: string, opened: () => DatabaseSync) {
    this.#path = path;
    this.#opened = opened;
  }

  /** Runs `write` at once if it can. Otherwise it returns a promise, and runs it when the file is free. */
  run(write: () => void): void | Promise<void> {
    const attempt = (): void => withoutBlocking(this.#opened(), write);
    try {
      if (!this.#waiting) return onFile(this.#path, attempt);
    } catch (error) {
      if (!isLocked(error)) throw error;
    }
    const written = Promise.resolve(this.#waiting).then(() => whenUnlocked(this.#path, attempt));
    const settled = written
      .catch(() => {})
      .then(() => {
        if (this.#waiting === settled) this.#waiting = undefined;
      });
    this.#waiting = settled;
    return written;
  }
}

function withoutBlocking(database: DatabaseSync, write: () => void): void {
  database.exec("PRAGMA busy_timeout = 0");
  try {
    write();
  } finally {
    database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  }
}
