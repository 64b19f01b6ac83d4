// Gives a session a thread that can run its next turn: the bound one if at all possible.
import { randomUUID } from "node:crypto";
import {
  type Codex,
  CodexError,
  hasLostHistory,
  isArchivedError,
  retry,
  type Thread,
  type StartThreadOptions,
  type Tool,
} from "@codex-harness/client";
import { hasDispatcher, toolDigests } from "@codex-harness/host-tools";
import { isIgnoredConfigError } from "@codex-harness/policy";
import type { ModelSummary } from "@codex-harness/protocol";
import { unarchiveThread } from "@codex-harness/supervision";
import { type Carried, type Past, pastBefore, pastThrough } from "@codex-harness/transcript-mirror";
import type { ThreadBinding, ThreadDetails } from "./binding.ts";
import { defaultModel } from "./default-model.ts";
import { RETRY_DELAYS } from "../budgets.ts";
import type { Assembly } from "../prompt/instructions.ts";
import { canSearchTools } from "../models.ts";
import type { Cure } from "../recovery/cure.ts";

export type OpenWithConfig = (config: Record<string, unknown>) => Promise<Thread>;

export interface ThreadNeeds {
  options: Omit<StartThreadOptions, "tools"> & { cwd: string; tools: Tool[]; signal: AbortSignal };
  /** The server's models, its default first. */
  models(): Promise<readonly ModelSummary[]>;
  /** Opens the thread with its config and hooks, and the tool server if wanted, and proves them. */
  underHooks(
    open: OpenWithConfig,
    loading: { hookKey: string; toolServer?: boolean },
  ): Promise<Thread>;
  /** Whether the turn has tools that the thread does not know as they are. */
  needsDispatcher(details: ThreadDetails): boolean;
  /** The conversation so far, for a new thread. */
  carry(codex: Codex, past: Past, cure: Cure | undefined): Promise<Carried>;
  /** Whether the session's history has a turn that its thread does not. */
  lacksHistory(codex: Codex, binding: ThreadBinding): Promise<boolean>;
  /** Leaves the bound thread, which cannot succeed. */
  cure?: Cure | undefined;
  /** Takes the words that tell the user of a move. */
  onMove(message: string): void;
  /** The work is on the bound thread itself, so no other will do. */
  sameThread?: boolean | undefined;
  projection?: Assembly["projection"];
  notice(message: string): void;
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
  const named = needs.options.model ?? defaults.model;
  const { signal } = needs.options;
  const model =
    named ?? (binding && (await defaultModel(codex, binding.details.defaultModel, { signal })));
  const current = { ...needs, options: { ...needs.options, model, serviceTier } };
  const { thread, details } = await (binding
    ? resumeOrMove(codex, binding, current, defaults.modelProvider)
    : startFrom(codex, { earlierThreadIds: [] }, current, "it had none"));
  return {
    thread,
    details: { ...details, defaultModel: named ? details.defaultModel : thread.model },
  };
}

export async function resumeOrMove(
  codex: Codex,
  binding: ThreadBinding,
  needs: ThreadNeeds,
  modelProvider: string,
  resuming: ThreadNeeds = needs,
): Promise<OpenedThread> {
  const { threadId, details } = binding;
  const outcome =
    reasonToMove(details, needs, modelProvider) ?? (await resumeWhole(codex, binding, resuming));
  if (typeof outcome !== "string") return outcome;
  if (needs.sameThread)
    throw new CodexError(
      "not-found",
      `Codex no longer has this session's thread ${threadId}. The next turn starts a new one.`,
    );
  const past = details.unused ? pastBefore(details) : pastThrough(threadId, details);
  // Only the provider that encrypted a summary can read it.
  const cure =
    modelProvider === details.modelProvider
      ? needs.cure
      : { ...needs.cure, reason: outcome, dropEncrypted: true };
  return startFrom(codex, past, { ...needs, cure }, outcome);
}

/** Why the thread cannot go on, if that is known without loading it. */
export function reasonToMove(
  details: ThreadDetails,
  {
    options: { ephemeral = false },
    projection,
    sameThread,
    cure,
  }: Pick<ThreadNeeds, "projection" | "sameThread" | "cure"> & {
    options: Pick<ThreadNeeds["options"], "ephemeral">;
  },
  modelProvider: string = details.modelProvider,
): string | undefined {
  if (sameThread) return undefined;
  if (cure) return cure.reason;
  if (details.detached) return "it was detached from the old one";
  if (ephemeral !== (details.ephemeral ?? false))
    return ephemeral ? "it is now ephemeral" : "it is no longer ephemeral";
  if (projection && projection.epoch !== details.epoch) return "its context engine asked for one";
  // Codex fixes a thread's provider when it starts.
  return modelProvider === details.modelProvider
    ? undefined
    : `the provider is now "${modelProvider}"`;
}

/** Whether the thread must be loaded with the tool server. Once it has been, its prompt depends on it. */
export function needsToolServer(
  details: ThreadDetails,
  needs: Pick<ThreadNeeds, "needsDispatcher">,
): boolean {
  return (
    details.needsToolServer ?? (!hasDispatcher(details.tools) && needs.needsDispatcher(details))
  );
}

/** The bound thread with all of the conversation and all of the tools, or else the reason to leave it. */
async function resumeWhole(
  codex: Codex,
  binding: ThreadBinding,
  needs: ThreadNeeds,
): Promise<OpenedThread | string> {
  const { threadId, details } = binding;
  const toolServer = !needs.sameThread && needsToolServer(details, needs);
  let thread: Thread | undefined;
  try {
    thread = await resume(codex, binding, needs, toolServer || Boolean(details.needsToolServer));
  } catch (error) {
    if (!(toolServer && error instanceof CodexError && error.kind === "unsupported")) throw error;
    return `the old one cannot be given its new tools (${error.message})`;
  }
  if (!thread) return "Codex no longer has the old one";
  try {
    const incomplete =
      (await hasLostHistory(codex, threadId)) || (await needs.lacksHistory(codex, binding));
    if (!incomplete)
      return { thread, details: toolServer ? { ...details, needsToolServer: true } : details };
  } catch (error) {
    await thread.close();
    throw error;
  }
  await thread.close();
  return "Codex has lost part of the old one";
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
  toolServer: boolean,
): Promise<Thread | undefined> {
  let wasResumed = false;
  const open: OpenWithConfig = async (config) => {
    const thread = await codex.resumeThread(threadId, { ...options, config });
    wasResumed = true;
    return thread;
  };
  // If the socket drops while the hooks are proved, Codex unloads the thread and then cannot find it.
  const wasUnloaded = (error: unknown): boolean =>
    wasResumed && error instanceof CodexError && error.kind === "not-found";
  const reopen = (): Promise<Thread> =>
    retry(() => underHooks(open, { hookKey, toolServer }), {
      delays: RETRY_DELAYS.ignoredConfig,
      when: (error) => isIgnoredConfigError(error) || wasUnloaded(error),
      signal: options.signal,
    });
  try {
    return await reopen();
  } catch (error) {
    if (!(error instanceof CodexError)) throw error;
    if (error.kind === "not-found") return undefined;
    if (error.kind === "busy") throw inUseElsewhere(threadId, error);
    if (!isArchivedError(error)) throw error;
  }
  await unarchiveThread(codex, threadId, options);
  notice("This session's thread was archived, and has been restored.");
  return reopen();
}

export async function startFrom(
  codex: Codex,
  before: Past,
  needs: ThreadNeeds,
  reason: string,
  beforeStored?: (threadId: string) => Promise<void>,
): Promise<OpenedThread> {
  const { options, projection } = needs;
  const { items, leftBehind, past } = await needs.carry(codex, before, needs.cure);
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
    { hookKey },
  );
  try {
    await beforeStored?.(thread.id);
    if (items.length > 0)
      await codex.request("thread/inject_items", { threadId: thread.id, items }, options);
  } catch (error) {
    await thread.close();
    throw error;
  }
  // No history has the model's reasoning in a form that another thread could use. Of a script in
  // code mode, Codex tells only the calls that it makes.
  const lost =
    before.earlierThreadIds.length > 0
      ? [...leftBehind, "the model's reasoning, passing remarks and scripts"]
      : leftBehind;
  if (lost.length > 0)
    needs.onMove(
      `This session moved to a new thread, because ${reason}. Left behind: ${lost.join("; ")}.`,
    );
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
      wasGivenHistory: items.length > 0,
      unused: true,
    },
  };
}
