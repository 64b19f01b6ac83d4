import { randomUUID } from "node:crypto";
import { toolDigests } from "@codex-harness/host-tools";
import type { Carried, Omissions, Past } from "@codex-harness/transcript-mirror";
import { canSearchTools, discoverModels } from "../servers/models.ts";
import { type Loader, type OpenedThread, openUnderPolicy } from "./loader.ts";

/** Starts a thread with the conversation so far, and tells the user what could not be brought along. */
export async function moveToNewThread(
  loader: Loader,
  { past, reason, omit }: { past: Past; reason: string; omit?: Omissions | undefined },
): Promise<OpenedThread> {
  const { job, plan, codex, mirror } = loader;
  const { trial, projection } = plan;
  const carried = await mirror.carry(
    codex,
    {
      past: trial?.withoutFirstAttempt(past) ?? past,
      omit,
      dropped: trial?.dropped,
      turnSoFar: trial?.turnSoFar,
    },
    projection && {
      records: projection.records,
      isSameEpoch: projection.epoch === plan.binding?.details.epoch,
    },
  );
  const opened = await startThread(loader, carried);

  const lost = [...carried.leftBehind];
  // No history has the model's reasoning in a form that another thread could use. Of a script in
  // code mode, Codex reports only the calls that it makes.
  if (past.earlierThreadIds.length > 0)
    lost.push("the model's reasoning, passing remarks and scripts");
  if (lost.length === 0) return opened;
  const notice = `This session moved to a new thread, because ${reason}. Left behind: ${lost.join("; ")}.`;
  if (trial) trial.announceLater(notice);
  else job.lastingNotice(notice);
  return opened;
}

/** `onStarted` is awaited before the thread is given its items, which is when Codex first stores it. */
export async function startThread(
  loader: Loader,
  { items, past }: Pick<Carried, "items" | "past">,
  onStarted?: (threadId: string) => Promise<void>,
): Promise<OpenedThread> {
  const { job, plan, codex, options } = loader;
  const declared = plan.tools.declarations();
  const searchable =
    declared.some((tool) => tool.deferLoading) &&
    canSearchTools(
      options.model,
      await discoverModels(job.services.settings, (list) => list(codex)),
    );
  const tools = declared.map((tool) => ({
    ...tool,
    deferLoading: searchable && tool.deferLoading,
  }));
  const hookKey = randomUUID();
  const thread = await openUnderPolicy(loader, { hookKey }, (config) =>
    codex.startThread({ ...options, tools, config }),
  );
  try {
    await onStarted?.(thread.id);
    if (items.length > 0)
      await codex.request("thread/inject_items", { threadId: thread.id, items }, options);
  } catch (error) {
    await thread.close();
    throw error;
  }
  return {
    thread,
    details: {
      cwd: thread.cwd,
      modelProvider: thread.modelProvider,
      tools: toolDigests(tools),
      searchable,
      ...past,
      ephemeral: plan.ephemeral,
      hookKey,
      epoch: plan.projection?.epoch,
      wasGivenHistory: items.length > 0,
      unused: true,
    },
  };
}
