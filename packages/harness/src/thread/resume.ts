import { CodexError, type Thread } from "@codex-harness/client";
import { hasLostHistory, isArchivedError, retry } from "@codex-harness/client/internal";
import { hasDispatcher, type ToolOffer } from "@codex-harness/host-tools";
import { isIgnoredConfigError } from "@codex-harness/policy";
import { unarchiveThread } from "@codex-harness/supervision";
import type { ThreadBinding, ThreadDetails } from "../session/details.ts";
import { RETRY_DELAYS, TIME } from "../settings/budgets.ts";
import { type Loader, type OpenedThread, openUnderPolicy } from "./loader.ts";

/** The bound thread with all of the conversation and all of the tools, or else the reason to leave it. */
export async function resumeThread(
  loader: Loader,
  binding: ThreadBinding,
): Promise<OpenedThread | { reasonToLeave: string }> {
  const { plan, codex, mirror } = loader;
  const { threadId, details } = binding;
  const toolServer = !plan.sameThread && needsToolServer(details, plan.tools);
  let thread: Thread | undefined;
  try {
    thread = await resumeIfKept(loader, binding, toolServer || Boolean(details.needsToolServer));
  } catch (error) {
    if (!(toolServer && hasKind(error, "unsupported"))) throw error;
    return { reasonToLeave: `the old one cannot be given its new tools (${error.message})` };
  }
  if (!thread) return { reasonToLeave: "Codex no longer has the old one" };

  await using unlessWhole = new AsyncDisposableStack();
  unlessWhole.use(thread);
  if ((await hasLostHistory(codex, threadId)) || (await mirror.isAheadOf(codex, threadId, details)))
    return { reasonToLeave: "Codex has lost part of the old one" };
  unlessWhole.move();
  return { thread, details: toolServer ? { ...details, needsToolServer: true } : details };
}

/** Whether the thread must be loaded with the tool server. Once it has been, its prompt depends on it. */
export function needsToolServer(details: ThreadDetails, tools: ToolOffer): boolean {
  return (
    details.needsToolServer ?? (!hasDispatcher(details.tools) && tools.needsDispatcher(details))
  );
}

export function inUseElsewhere(threadId: string, cause: unknown): CodexError {
  return new CodexError(
    "busy",
    `Thread ${threadId} is in use in another Codex process or session. Close it there, then try again.`,
    { cause },
  );
}

export function hasKind(error: unknown, kind: CodexError["kind"]): error is CodexError {
  return error instanceof CodexError && error.kind === kind;
}

/** Resolves with nothing only if the thread is gone for good. A passing error must keep the binding. */
async function resumeIfKept(
  loader: Loader,
  { threadId, details: { hookKey = threadId } }: ThreadBinding,
  toolServer: boolean,
): Promise<Thread | undefined> {
  const { job, plan, codex, options } = loader;
  const { signal } = job;
  let wasResumed = false;
  const resumeOnce = (): Promise<Thread> =>
    openUnderPolicy(loader, { hookKey, toolServer }, async (config) => {
      const tools = plan.tools.declarations();
      const thread = await codex.resumeThread(threadId, { ...options, tools, config });
      wasResumed = true;
      return thread;
    });
  const resumeWithRetries = (): Promise<Thread> =>
    retry(resumeOnce, {
      delays: RETRY_DELAYS.ignoredConfig,
      // If the socket drops while the hooks are proved, Codex unloads the thread and then cannot find it.
      when: (error) => isIgnoredConfigError(error) || (wasResumed && hasKind(error, "not-found")),
      signal,
    });
  async function resume(): Promise<Thread> {
    const waitUntil = (job.session.lease.crashNoticedAt ?? -Infinity) + TIME.deadSubscriber;
    while (true) {
      try {
        return await resumeWithRetries();
      } catch (error) {
        if (!(codex.remote && isIgnoredConfigError(error) && Date.now() < waitUntil)) throw error;
        job.waitingOn("thread");
      }
    }
  }
  try {
    return await resume();
  } catch (error) {
    if (hasKind(error, "not-found")) return undefined;
    if (hasKind(error, "busy")) throw inUseElsewhere(threadId, error);
    if (!isArchivedError(error)) throw error;
  }
  await unarchiveThread(codex, threadId, { signal });
  job.lastingNotice("This session's thread was archived, and has been restored.");
  return resume();
}
