// Requests that move or delete a thread's file. Codex refuses them, with nothing changed, while a
// process is still letting go of the thread, so they are tried again for about three seconds.
import { type Codex, CodexError, type RequestOptions } from "@codex-harness/client";
import { retry } from "@codex-harness/client/internal";

const RETRY_DELAYS_MS = [25, 50, 100, 200, 400, 800, 1600];

/**
 * Codex 0.177 answers `thread/unsubscribe` before it has unloaded the thread, and closes the thread's
 * file before it stops listing it as loaded. A request that comes in between finds no open file, and
 * fails with these words. A thread that is really gone gets "no rollout found".
 */
function isUnloading(error: unknown): boolean {
  return (
    error instanceof CodexError && /failed to \w+ session: thread \S+ not found/.test(error.message)
  );
}

/** Another process keeps its lock on a thread until it has unloaded it or exited. */
function isUnloadingOrLocked(error: unknown): boolean {
  return isUnloading(error) || (error instanceof CodexError && error.kind === "busy");
}

/** A lock is not waited for, since it usually means that another client is using the thread. */
export function retryWhileUnloading<T>(
  attempt: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return retry(attempt, { delays: RETRY_DELAYS_MS, when: isUnloading, signal });
}

/** Deletes a thread of your own, such as one that a crash left half made. It is fine if Codex never stored it. */
export async function discardThread(
  codex: Codex,
  threadId: string,
  options: RequestOptions = {},
): Promise<void> {
  try {
    await requestWhenFree(codex, "thread/delete", threadId, options);
  } catch (error) {
    if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
  }
}

/** Restores an archived thread, so that it can be resumed. */
export function unarchiveThread(
  codex: Codex,
  threadId: string,
  options: RequestOptions = {},
): Promise<void> {
  return requestWhenFree(codex, "thread/unarchive", threadId, options);
}

async function requestWhenFree(
  codex: Codex,
  method: "thread/delete" | "thread/unarchive",
  threadId: string,
  options: RequestOptions,
): Promise<void> {
  await retry(() => codex.request(method, { threadId }, options), {
    delays: RETRY_DELAYS_MS,
    when: isUnloadingOrLocked,
    signal: options.signal,
  });
}
