import { CodexError, type Failure, toFailure } from "@codex-harness/client";
import { abortable, within } from "@codex-harness/client/internal";
import type { ThreadPage } from "./catalogue.ts";

export type HostPage = ThreadPage & { error?: Failure | undefined };

/** How long another machine may keep a listing waiting. */
export const HOST_TIMEOUT_MS = 10_000;

/**
 * One machine's page, for a list of several. A failure or a delay is a value, so that it hides none
 * of the others. The signal given to `list` aborts when its answer is no longer wanted.
 */
export async function pageOrFailure(
  list: (signal: AbortSignal) => Promise<ThreadPage>,
  {
    signal,
    timeoutMs = HOST_TIMEOUT_MS,
  }: { signal?: AbortSignal | undefined; timeoutMs?: number | undefined } = {},
): Promise<HostPage> {
  const abandon = new AbortController();
  try {
    return await within(
      abortable(list(abandon.signal), signal),
      timeoutMs,
      () => new CodexError("timeout", `It did not answer within ${timeoutMs / 1000} s.`),
    );
  } catch (error) {
    abandon.abort();
    signal?.throwIfAborted();
    return { threads: [], error: toFailure(error) };
  }
}
