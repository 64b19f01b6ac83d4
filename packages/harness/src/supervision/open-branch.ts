import type { Codex } from "@codex-harness/client";
import type { ThreadBinding } from "../threads/binding.ts";
import {
  type OpenedThread,
  resumeOrMove,
  startFrom,
  type ThreadNeeds,
} from "../threads/open-thread.ts";
import { type Branch, requireSameHome } from "./branch.ts";
import { prepareFirstThread } from "./first-turn.ts";

/** A branch's model is named only to start a thread, or to put it right. */
export async function openBranch(
  codex: Codex,
  binding: ThreadBinding,
  branch: Branch,
  needs: ThreadNeeds,
): Promise<OpenedThread> {
  requireSameHome(codex, branch);
  const { model, modelProvider } = branch.pinned ?? {};
  const locked = { ...needs, options: { ...needs.options, model, modelProvider, keepModel: true } };
  const { details } = binding;
  if (branch.phase === "committed") {
    const opened = await resumeOrMove(codex, binding, locked, details.modelProvider, needs);
    const { thread } = opened;
    const moved = thread.id !== binding.threadId;
    if (moved || (thread.model === model && thread.modelProvider === modelProvider)) return opened;
    // Another client changed it, or the thread has no turn for Codex to read its model from.
    await thread.close();
    return resumeOrMove(codex, binding, locked, details.modelProvider);
  }
  const items = await prepareFirstThread(codex, binding, branch, { ...needs, ...needs.options });
  const opened = await startFrom(
    codex,
    { earlierThreadIds: [], branch: { ...branch, phase: "committed" } },
    {
      ...locked,
      projection: undefined,
      carry: async (_, past) => ({ items, leftBehind: [], past }),
    },
    "it is a new branch",
    (threadId) => needs.record({ threadId, details }),
  );
  return { ...opened, details: { ...opened.details, epoch: needs.projection?.epoch } };
}
