// Loads a thread under its policy, once no other turn runs on it.
import { DISPATCHER_SERVER, type Thread, toolDispatcher } from "@codex-harness/client";
import type { ThreadPolicy } from "@codex-harness/policy";
import type { ThreadNeeds } from "./open-thread.ts";

export interface Loading extends Pick<ThreadNeeds, "sameThread"> {
  /** Called if the thread is at work for another client, or for one that has died. */
  onWait(): void;
}

export function hookedOpener(
  policy: ThreadPolicy,
  loadedWith: string,
  { config, signal }: Pick<ThreadNeeds["options"], "config" | "signal">,
  loading: Loading,
): ThreadNeeds["underHooks"] {
  return (open, { hookKey, toolServer }) =>
    policy.open((more) => openIdle(() => open({ ...config, ...more }), signal, loading), {
      key: hookKey + loadedWith,
      servedTool: toolServer ? { server: DISPATCHER_SERVER, tool: toolDispatcher([]) } : undefined,
      signal,
    });
}

/** Codex ignores the config, and so the hooks, of a thread that is opened while it runs a turn. */
async function openIdle(
  open: () => Promise<Thread>,
  signal: AbortSignal,
  { onWait, sameThread }: Loading,
): Promise<Thread> {
  while (true) {
    const thread = await open();
    if (!thread.busy) return thread;
    try {
      onWait();
      await thread.untilIdle(signal);
    } finally {
      // Stop ends whatever keeps the session's turn waiting.
      if (signal.aborted && !sameThread) await thread.interrupt().catch(() => {});
      await thread.close();
    }
  }
}
