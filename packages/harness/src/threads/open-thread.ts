// Gives a session a thread that can run its next turn: the bound one if at all possible.
import { randomUUID } from "node:crypto";
import {
  type Codex,
  CodexError,
  isArchivedError,
  retry,
  type Thread,
  type StartThreadOptions,
  type Tool,
} from "@codex-harness/client";
import type { ModelSummary } from "@codex-harness/protocol";
import { project, type Projection } from "@codex-harness/transcript-mirror";
import {
  missingTool,
  type Past,
  pastThrough,
  type ThreadBinding,
  type ThreadDetails,
  toolDigests,
} from "./binding.ts";
import { wasIgnored } from "./config-proof.ts";
import { RETRY_DELAYS } from "../budgets.ts";
import type { Assembly } from "../prompt/instructions.ts";
import { canSearchTools } from "../models.ts";

export interface ThreadNeeds {
  options: StartThreadOptions & { cwd: string; tools: Tool[]; signal: AbortSignal };
  /** The server's models, its default first. */
  models(): Promise<readonly ModelSummary[]>;
  /** Opens the thread with its config and hooks, and proves them. */
  underHooks(
    open: (config: Record<string, unknown>) => Promise<Thread>,
    hookKey: string,
  ): Promise<Thread>;
  /** The conversation so far, for a new thread. */
  carry(codex: Codex, past: Past): Promise<Projection>;
  /** The work is on the bound thread itself, so no other will do. */
  sameThread?: boolean | undefined;
  projection?: Assembly["projection"];
  notice(message: string): void;
  /** Stores a binding at once, for a thread that a crash must not leave unknown. */
  record(binding: ThreadBinding): void;
}

export interface OpenedThread {
  thread: Thread;
  details: ThreadDetails;
}

export async function openThread(
  codex: Codex,
  binding: ThreadBinding | undefined,
  needs: ThreadNeeds,
): Promise<OpenedThread> {
  const defaults = await codex.defaults(needs.options);
  // Spelled out, or a resumed thread would keep a model or tier that is no longer configured.
  const { serviceTier = defaults.serviceTier } = needs.options;
  const model =
    needs.options.model ??
    defaults.model ??
    (binding && (await needs.models()).find(({ hidden }) => !hidden)?.id);
  const current = { ...needs, options: { ...needs.options, model, serviceTier } };
  if (!binding) return startFrom(codex, { earlierThreadIds: [] }, current, "it had none");
  return resumeOrMove(codex, binding, current, defaults.modelProvider);
}

export async function resumeOrMove(
  codex: Codex,
  { threadId, details }: ThreadBinding,
  needs: ThreadNeeds,
  modelProvider: string,
  resuming: ThreadNeeds = needs,
): Promise<OpenedThread> {
  const reason = reasonToMove(details, needs, modelProvider);
  const thread = reason ? undefined : await resume(codex, { threadId, details }, resuming);
  if (thread) return { thread, details };
  if (needs.sameThread)
    throw new CodexError(
      "not-found",
      `Codex no longer has this session's thread ${threadId}. The next turn starts a new one.`,
    );
  const { earlierThreadIds, earlierEphemeralIds, redacted } = details.unused
    ? details
    : pastThrough({ threadId, details });
  return startFrom(
    codex,
    { earlierThreadIds, earlierEphemeralIds, redacted, branch: details.branch },
    needs,
    reason ?? "Codex no longer has the old one",
  );
}

/** Why the thread cannot go on, if it cannot. Codex fixes a thread's tools and provider when it starts. */
export function reasonToMove(
  details: ThreadDetails,
  {
    options: { tools, ephemeral = false },
    projection,
    sameThread,
  }: Pick<ThreadNeeds, "projection" | "sameThread"> & {
    options: Pick<ThreadNeeds["options"], "tools" | "ephemeral">;
  },
  modelProvider: string = details.modelProvider,
): string | undefined {
  if (sameThread) return undefined;
  if (details.detached) return "it was detached from the old one";
  if (ephemeral !== (details.ephemeral ?? false))
    return ephemeral ? "it is now ephemeral" : "it is no longer ephemeral";
  const missing = missingTool(details.tools, toolDigests(tools));
  if (missing) return `the tool "${missing}" is new or has changed`;
  if (projection && projection.epoch !== details.epoch) return "its context engine asked for one";
  return modelProvider === details.modelProvider
    ? undefined
    : `the provider is now "${modelProvider}"`;
}

export function inUseElsewhere(threadId: string, cause: unknown): CodexError {
  return new CodexError(
    "busy",
    `Thread ${threadId} is in use in another Codex process or session. Close it there, then try again.`,
    { cause },
  );
}

/** Resolves with nothing only if the thread is gone for good. A passing error must keep the binding. */
async function resume(
  codex: Codex,
  { threadId, details: { hookKey = threadId } }: ThreadBinding,
  { options, notice, underHooks }: ThreadNeeds,
): Promise<Thread | undefined> {
  const reopen = (): Promise<Thread> =>
    retry(
      () => underHooks((config) => codex.resumeThread(threadId, { ...options, config }), hookKey),
      {
        delays: RETRY_DELAYS.ignoredConfig,
        when: wasIgnored,
        signal: options.signal,
      },
    );
  try {
    return await reopen();
  } catch (error) {
    if (!(error instanceof CodexError)) throw error;
    if (error.kind === "not-found") return undefined;
    if (error.kind === "busy") throw inUseElsewhere(threadId, error);
    if (!isArchivedError(error)) throw error;
  }
  await codex.request("thread/unarchive", { threadId }, options);
  notice("This session's thread was archived, and has been restored.");
  return reopen();
}

export async function startFrom(
  codex: Codex,
  past: Past & Pick<ThreadDetails, "branch">,
  needs: ThreadNeeds,
  reason: string,
  beforeStored?: (threadId: string) => void,
): Promise<OpenedThread> {
  const { options, projection } = needs;
  const { items, leftBehind } = await (projection
    ? project(projection.records.toReversed())
    : needs.carry(codex, past));
  const searchable =
    options.tools.some((tool) => tool.deferLoading) &&
    canSearchTools(options.model, await needs.models());
  const tools = options.tools.map((tool) => ({
    ...tool,
    deferLoading: searchable && tool.deferLoading,
  }));
  const hookKey = randomUUID();
  const thread = await needs.underHooks(
    (config) => codex.startThread({ ...options, tools, config }),
    hookKey,
  );
  try {
    beforeStored?.(thread.id);
    if (items.length > 0)
      await codex.request("thread/inject_items", { threadId: thread.id, items }, options);
  } catch (error) {
    await thread.close();
    throw error;
  }
  if (leftBehind.length > 0) {
    needs.notice(
      `This session moved to a new thread, because ${reason}. Left behind: ${leftBehind.join("; ")}.`,
    );
  }
  const { cwd, modelProvider } = thread;
  return {
    thread,
    details: {
      cwd,
      modelProvider,
      tools: toolDigests(tools),
      searchable,
      ...past,
      ephemeral: options.ephemeral,
      hookKey,
      epoch: projection?.epoch,
      unused: true,
    },
  };
}
