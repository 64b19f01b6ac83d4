// Gives a session a thread that can run its next turn: the bound one if at all possible.
import {
  type Codex,
  CodexError,
  isArchivedError,
  type Thread,
  type ThreadOptions,
  type Tool,
} from "@codex-harness/client";
import type { ModelSummary } from "@codex-harness/protocol";
import { missingTool, type ThreadBinding, type ThreadDetails, toolDigests } from "./binding.ts";
import { readHistory } from "./carry-history.ts";
import { canSearchTools } from "./models.ts";

export interface ThreadNeeds {
  options: ThreadOptions & { cwd: string; tools: Tool[]; signal: AbortSignal };
  /** The server's models, its default first. */
  models(): Promise<readonly ModelSummary[]>;
  /** Opens the thread with its config and hooks, and proves them. */
  underHooks(open: (config: Record<string, unknown>) => Promise<Thread>): Promise<Thread>;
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
  const model =
    needs.options.model ??
    defaults.model ??
    (binding && (await needs.models()).find(({ hidden }) => !hidden)?.id);
  const current = { ...needs, options: { ...needs.options, model, serviceTier } };
  if (!binding) return start(codex, [], current);

  const { threadId, details } = binding;
  const obstacle = obstacleTo(details, needs.options.tools, defaults.modelProvider);
  const thread = obstacle ? undefined : await resume(codex, threadId, current);
  if (thread) return { thread, details };
  const earlier = details.unused
    ? details.earlierThreadIds
    : [...details.earlierThreadIds, threadId];
  return start(codex, earlier, current, obstacle ?? "Codex no longer has the old one");
}

/** Codex fixes a thread's tools and provider when it starts. */
function obstacleTo(
  details: ThreadDetails,
  tools: Tool[],
  modelProvider: string,
): string | undefined {
  const missing = missingTool(details.tools, toolDigests(tools));
  if (missing) return `the tool "${missing}" is new or has changed`;
  return modelProvider === details.modelProvider
    ? undefined
    : `the provider is now "${modelProvider}"`;
}

/** Resolves with nothing only if the thread is gone for good. A passing error must keep the binding. */
async function resume(
  codex: Codex,
  threadId: string,
  { options, notice, underHooks }: ThreadNeeds,
): Promise<Thread | undefined> {
  const reopen = (): Promise<Thread> =>
    underHooks((config) => codex.resumeThread(threadId, { ...options, config }));
  try {
    return await reopen();
  } catch (error) {
    if (!(error instanceof CodexError)) throw error;
    if (error.kind === "not-found") return undefined;
    if (error.kind === "busy") {
      const message = `This session's thread ${threadId} is open in another Codex process. Close it there, then try again.`;
      throw new CodexError("busy", message, { cause: error });
    }
    if (!isArchivedError(error)) throw error;
  }
  await codex.request("thread/unarchive", { threadId }, options);
  notice("This session's thread was archived, and has been restored.");
  return reopen();
}

async function start(
  codex: Codex,
  earlierThreadIds: string[],
  needs: ThreadNeeds,
  reason?: string,
): Promise<OpenedThread> {
  const { options } = needs;
  const { items, leftBehind } = await readHistory(codex, earlierThreadIds, options.signal);
  const searchable =
    options.tools.some((tool) => tool.deferLoading) &&
    canSearchTools(options.model, await needs.models());
  const tools = options.tools.map((tool) => ({
    ...tool,
    deferLoading: searchable && tool.deferLoading,
  }));
  const thread = await needs.underHooks((config) =>
    codex.startThread({ ...options, tools, config }),
  );
  try {
    if (items.length > 0)
      await codex.request("thread/inject_items", { threadId: thread.id, items }, options);
  } catch (error) {
    await thread.close();
    throw error;
  }
  if (leftBehind.size > 0) {
    needs.notice(
      `This session moved to a new thread, because ${reason}. Left behind: ${[...leftBehind].join("; ")}.`,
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
      earlierThreadIds,
      unused: true,
    },
  };
}
