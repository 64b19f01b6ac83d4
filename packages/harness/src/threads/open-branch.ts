import type { Codex } from "@codex-harness/client";
import type { BranchTurn, FirstThread } from "@codex-harness/supervision";
import type { ThreadBinding } from "./binding.ts";
import { type OpenedThread, resumeOrMove, startFrom, type ThreadNeeds } from "./open-thread.ts";

/** Like `openThread`, for a session whose model and provider are pinned. */
export async function openBranch(
  codex: Codex,
  binding: ThreadBinding,
  { model, modelProvider, firstThread, changes }: BranchTurn,
  needs: ThreadNeeds,
): Promise<OpenedThread> {
  const pinned = { ...needs, options: { ...needs.options, model, modelProvider, keepModel: true } };
  const { thread, details } = await (firstThread
    ? startFirst(codex, firstThread, pinned)
    : resumePinned(codex, binding, pinned, needs));
  return { thread, details: { ...details, ...changes } };
}

async function startFirst(
  codex: Codex,
  { items, notice, onStarted }: FirstThread,
  needs: ThreadNeeds,
): Promise<OpenedThread> {
  if (notice) needs.notice(notice);
  const carry: ThreadNeeds["carry"] = async (_, past) => ({ items, leftBehind: [], past });
  const past = { earlierThreadIds: [] };
  return startFrom(codex, past, { ...needs, carry }, "it is a new branch", onStarted);
}

/** The model is named only to start a thread, or to correct one that resumed with another. */
async function resumePinned(
  codex: Codex,
  binding: ThreadBinding,
  pinned: ThreadNeeds,
  unpinned: ThreadNeeds,
): Promise<OpenedThread> {
  const { model, modelProvider } = pinned.options;
  const opened = await resumeOrMove(
    codex,
    binding,
    pinned,
    binding.details.modelProvider,
    unpinned,
  );
  const { thread } = opened;
  const moved = thread.id !== binding.threadId;
  if (moved || (thread.model === model && thread.modelProvider === modelProvider)) return opened;
  // Another client changed it, or the thread has no turn for Codex to read its model from.
  await thread.close();
  return resumeOrMove(codex, binding, pinned, binding.details.modelProvider);
}
