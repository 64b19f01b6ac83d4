import {
  type Codex,
  type StartThreadOptions,
  type Thread,
  toolDispatcher,
} from "@codex-harness/client";
import { DISPATCHER_SERVER } from "@codex-harness/client/internal";
import type { SessionMirror } from "@codex-harness/transcript-mirror";
import type { ThreadDetails } from "../session/details.ts";
import type { Job } from "../session/job.ts";
import type { LoadedThread } from "../session/session.ts";
import type { ThreadPlan } from "./plan.ts";

/** What resuming or starting a thread works with. */
export interface Loader extends Pick<LoadedThread, "policy" | "loadedWith"> {
  job: Job;
  plan: ThreadPlan;
  mirror: SessionMirror;
  codex: Codex;
  /** The plan's options with its sandbox, and with its model once that is chosen. */
  options: Omit<StartThreadOptions, "tools"> & { cwd: string };
}

export interface OpenedThread {
  thread: Thread;
  details: ThreadDetails;
}

type Open = (config: Record<string, unknown>) => Promise<Thread>;

/** Opens a thread with the plan's hooks and limits, and has Codex prove that it took them. */
export function openUnderPolicy(
  loader: Loader,
  { hookKey, toolServer }: { hookKey: string; toolServer?: boolean },
  open: Open,
): Promise<Thread> {
  const { job, policy, loadedWith, options } = loader;
  const openWith: Open = (config) =>
    openWhenIdle(loader, () => open({ ...options.config, ...config }));
  return policy.open(openWith, {
    key: hookKey + loadedWith,
    servedTool: toolServer ? { server: DISPATCHER_SERVER, tool: toolDispatcher([]) } : undefined,
    signal: job.signal,
  });
}

/** Codex ignores the config, and so the hooks, of a thread that is opened while it runs another client's turn. */
async function openWhenIdle({ job, plan }: Loader, open: () => Promise<Thread>): Promise<Thread> {
  while (true) {
    const thread = await open();
    if (!thread.busy) return thread;
    try {
      job.waitingOn("thread");
      await thread.untilIdle(job.signal);
    } finally {
      // Stop ends whatever keeps the session's turn waiting.
      if (job.caller.signal.aborted && !plan.sameThread) await thread.interrupt().catch(() => {});
      await thread.close();
    }
  }
}
