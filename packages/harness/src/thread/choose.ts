// Chooses the thread that a session runs on: the bound one if at all possible, and else a new one.
import { CodexError } from "@codex-harness/client";
import type { BranchTurn } from "@codex-harness/supervision";
import { pastBefore, pastThrough } from "@codex-harness/transcript-mirror";
import { defaultModel } from "../servers/models.ts";
import type { ThreadBinding, ThreadDetails } from "../session/details.ts";
import type { Loader, OpenedThread } from "./loader.ts";
import type { ThreadPlan } from "./plan.ts";
import { resumeThread } from "./resume.ts";
import { moveToNewThread, startThread } from "./start.ts";

export async function chooseThread(loader: Loader): Promise<OpenedThread> {
  const { job, plan, codex, options } = loader;
  const { binding, branch } = plan;
  if (binding && branch) {
    const { thread, details } = await choosePinnedThread(loader, binding, branch);
    return { thread, details: { ...details, ...branch.changes } };
  }

  const defaults = await codex.defaults(options);
  const named = plan.model ?? defaults.model;
  const model =
    named ??
    (binding && (await defaultModel(codex, binding.details.defaultModel, { signal: job.signal })));
  // These are spelled out, or a resumed thread would keep a model or tier that is no longer configured.
  const { serviceTier = defaults.serviceTier } = options;
  const configured = { ...loader, options: { ...options, model, serviceTier } };
  const { thread, details } = await (binding
    ? resumeOrMove(configured, binding, defaults.modelProvider)
    : moveToNewThread(configured, { past: { earlierThreadIds: [] }, reason: "it had none" }));
  return { thread, details: named ? details : { ...details, defaultModel: thread.model } };
}

/** Why the thread cannot go on, if that is known without loading it. */
export function reasonToLeave(
  details: ThreadDetails,
  { ephemeral = false, projection, sameThread, cure }: ThreadPlan,
  modelProvider: string = details.modelProvider,
): string | undefined {
  if (sameThread) return undefined;
  if (cure) return cure.reason;
  if (details.detached) return "it was detached from the old one";
  if (ephemeral !== (details.ephemeral ?? false))
    return ephemeral ? "it is now ephemeral" : "it is no longer ephemeral";
  if (projection && projection.epoch !== details.epoch) return "its context engine asked for one";
  // Codex fixes a thread's provider when it starts.
  if (modelProvider !== details.modelProvider) return `the provider is now "${modelProvider}"`;
  return undefined;
}

async function resumeOrMove(
  loader: Loader,
  binding: ThreadBinding,
  modelProvider: string,
  resumeWith: Loader = loader,
): Promise<OpenedThread> {
  const { plan } = loader;
  const { threadId, details } = binding;
  let reason = reasonToLeave(details, plan, modelProvider);
  if (!reason) {
    const resumed = await resumeThread(resumeWith, binding);
    if ("thread" in resumed) return resumed;
    reason = resumed.reasonToLeave;
  }
  if (plan.sameThread) {
    const message = `Codex no longer has this session's thread ${threadId}. The next turn starts a new one.`;
    throw new CodexError("not-found", message);
  }
  const past = details.unused ? pastBefore(details) : pastThrough(threadId, details);
  // Only the provider that encrypted a summary can read it.
  const omit =
    modelProvider === details.modelProvider ? plan.cure : { ...plan.cure, dropEncrypted: true };
  return moveToNewThread(loader, { past, reason, omit });
}

/** For a branch of another client's thread, which keeps that thread's model and provider. */
async function choosePinnedThread(
  loader: Loader,
  binding: ThreadBinding,
  { model, modelProvider, firstThread }: BranchTurn,
): Promise<OpenedThread> {
  const pinned = {
    ...loader,
    options: { ...loader.options, model, modelProvider, keepModel: true },
  };
  if (firstThread) {
    const { items, notice, onStarted } = firstThread;
    if (notice) loader.job.lastingNotice(notice);
    return startThread(pinned, { items, past: { earlierThreadIds: [] } }, onStarted);
  }
  // The model is named only to start a thread, or to correct one that resumed with another.
  const opened = await resumeOrMove(pinned, binding, binding.details.modelProvider, loader);
  const { thread } = opened;
  const hasMoved = thread.id !== binding.threadId;
  if (hasMoved || (thread.model === model && thread.modelProvider === modelProvider)) return opened;
  // Another client changed it, or the thread has no turn for Codex to read its model from.
  await thread.close();
  return resumeOrMove(pinned, binding, binding.details.modelProvider);
}
