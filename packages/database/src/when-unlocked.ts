// `node:sqlite` is synchronous, so SQLite's own wait for a lock would stop every turn in the process.
import type { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { isLocked, onFile } from "./errors.ts";

/** How long to wait for another process's write, which takes milliseconds. */
export const LOCK_WAIT_MS = 10_000;
const LONGEST_PAUSE_MS = 50;

/** Runs `work` at once, and again for as long as another process has the file locked, up to a limit. */
export async function whenUnlocked<T>(path: string, work: () => T): Promise<T> {
  const deadline = performance.now() + LOCK_WAIT_MS;
  for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    try {
      return onFile(path, work);
    } catch (error) {
      if (!isLocked(error) || performance.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}

/** Makes `work` throw at once on a locked file, in a database whose other statements wait. */
export function withoutBlocking<T>(database: DatabaseSync, work: () => T): T {
  database.exec("PRAGMA busy_timeout = 0");
  try {
    return work();
  } finally {
    database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  }
}
