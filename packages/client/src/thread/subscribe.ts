import type { ParamsOf, ThreadStartResponse } from "@codex-harness/protocol";
import { abortable, within } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Connection } from "../connection/connection.ts";
import { timedOut } from "../rpc/requests.ts";

/** Starts or resumes a thread. Codex does so even if the caller gives up, and the thread is then let go. */
export async function subscribe<M extends "thread/start" | "thread/resume">(
  { request, requestTimeoutMs, abandonedResumes }: Connection,
  method: M,
  params: ParamsOf<M>,
  signal: AbortSignal | undefined,
): Promise<ThreadStartResponse> {
  const { threadId } = params as { threadId?: string };
  const withTimeout = <T>(work: Promise<T>): Promise<T> =>
    within(abortable(work, signal), requestTimeoutMs, () => timedOut(method, requestTimeoutMs));
  // Sent sooner, this one's options would be ignored, and its subscription ended with the other's.
  const earlier = threadId && abandonedResumes.get(threadId);
  if (earlier) await withTimeout(earlier);
  signal?.throwIfAborted();
  const opening = request(method as "thread/start", params as never, {
    timeoutMs: Infinity,
    cancelIfUnsent: signal,
  });
  try {
    return await withTimeout(opening);
  } catch (error) {
    const released = opening
      .then(({ thread }) =>
        request("thread/unsubscribe", { threadId: thread.id }, { timeoutMs: TIME.close }),
      )
      .catch(() => {})
      .then(() => {
        if (threadId) abandonedResumes.delete(threadId);
      });
    if (threadId) abandonedResumes.set(threadId, released);
    throw error;
  }
}
