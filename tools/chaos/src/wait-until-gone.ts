import { setTimeout as sleep } from "node:timers/promises";

/** A busy machine can take seconds to end a process. One that has leaked stays for ten minutes. */
const LONGEST_EXIT_MS = 20_000;

/** Waits until `find` finds no process, and resolves with those that outlast the wait. */
export async function waitUntilGone<T>(find: () => T[]): Promise<T[]> {
  const deadline = Date.now() + LONGEST_EXIT_MS;
  let left = find();
  while (left.length > 0 && Date.now() < deadline) {
    await sleep(50);
    left = find();
  }
  return left;
}
