// The steps that give a branch its thread. Each is recorded, so that a retry repeats or undoes it.
import type { Codex } from "@codex-harness/client";
import { discardThread, itemsOf, pinSnapshot, readHistory } from "@codex-harness/supervision";
import { supervisionOptions } from "../connect-options.ts";
import type { Host, SessionRequest } from "../host.ts";
import { usersWords } from "../prompt/build-prompt.ts";
import type { Shared } from "../shared.ts";
import type { ThreadBinding } from "../threads/binding.ts";
import { type Branch, checkBranch, requireSameHome } from "./branch.ts";

/** The session's branch, if it is one, with its model and policy known. The caller holds its lock. */
export async function pinnedBranch(
  shared: Shared,
  request: SessionRequest,
  host: Host,
  signal: AbortSignal,
): Promise<Branch | undefined> {
  const binding = shared.sessions.get(request.session);
  checkBranch(shared.settings, request, binding);
  const branch = binding?.details.branch;
  if (!binding || !branch || branch.pinned) return branch;

  await using lease = await shared.pool.lease({ ...supervisionOptions(shared, host), signal });
  requireSameHome(lease.codex, branch);
  const pinned = await pinSnapshot(lease.codex, branch.snapshot, { signal });
  const details = { ...binding.details, branch: { ...branch, pinned } };
  shared.sessions.set(request.session, { ...binding, details });
  return details.branch;
}

/** Clears away what an earlier try left, and resolves with the items that the thread starts from. */
export async function prepareFirstThread(
  codex: Codex,
  { threadId: halfMade }: ThreadBinding,
  { snapshot, pinned }: Branch,
  { signal, notice }: { signal: AbortSignal; notice(message: string): void },
): Promise<object[]> {
  if (halfMade) await discardThread(codex, halfMade, { signal });
  const { source, messages } = await readHistory(codex, snapshot, { signal, usersWords });
  const { model, modelProvider } = pinned ?? source;
  if ((source.model ?? model) !== model || source.modelProvider !== modelProvider) {
    notice(
      `This branch runs on ${modelProvider}/${model}, as Codex is configured now. Its source ran on ${source.modelProvider}/${source.model ?? "an unknown model"}.`,
    );
  }
  return itemsOf(messages);
}
