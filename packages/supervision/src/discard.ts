import { type Codex, CodexError, type RequestOptions, retry } from "@codex-harness/client";

/** A dead host's server holds its threads' locks until it has exited. */
const LOCK_DELAYS = [25, 50, 100, 200, 400, 800, 1600];

/** Deletes a branch's thread that a crash left half made. It is fine if Codex never stored it. */
export async function discardThread(
  codex: Codex,
  threadId: string,
  options: RequestOptions = {},
): Promise<void> {
  await retry(() => codex.request("thread/delete", { threadId }, options), {
    delays: LOCK_DELAYS,
    when: (error) => error instanceof CodexError && error.kind === "busy",
    signal: options.signal,
  }).catch((error: unknown) => {
    if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
  });
}
