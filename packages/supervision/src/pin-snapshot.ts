import type { Codex, RequestOptions } from "@codex-harness/client";
import { lacksSavedProfile } from "@codex-harness/client/internal";
import type { Snapshot } from "./snapshot.ts";
import { forkedPolicy, recordedPolicy, type SourcePolicy } from "./source-policy.ts";
import { readThread } from "./summary.ts";

/** What to start a branch's thread with. */
export interface BranchSettings {
  /** Codex's choice for a continuation, which is its configured model and not always the source's. */
  model: string;
  modelProvider: string;
  policy: SourcePolicy;
}

/** Codex loads all that it forks, which above this size of file takes longer than the rest of a branch. */
const LARGE_FILE_BYTES = 1024 * 1024;

/**
 * Asks Codex how it would continue the snapshot, by forking it. The fork lives in memory only and
 * runs no turn, so even a crash leaves nothing of it.
 */
export async function pinSnapshot(
  codex: Codex,
  { threadId, lastTurnId }: Snapshot,
  { signal }: Pick<RequestOptions, "signal"> = {},
): Promise<BranchSettings> {
  const { path } = await readThread(codex, threadId, { signal });
  const recorded = await recordedPolicy(path ?? "", lastTurnId).catch(() => undefined);
  // With the policy known, the fork is only asked for the model, which none of the turns bears on.
  const isLarge = recorded && recorded.fileSize > LARGE_FILE_BYTES;
  const beforeTurnId = isLarge && (await firstTurnId(codex, threadId, { signal }));
  const params = {
    threadId,
    ...(beforeTurnId ? { beforeTurnId } : { lastTurnId }),
    ephemeral: true,
    excludeTurns: true,
    // A goal of the source's would start turns by itself.
    config: { "features.goals": false, thread_unload_delay_secs: 0 },
  };
  // Not abortable, or the fork would stay loaded with nobody knowing its id.
  const fork = await codex.request("thread/fork", params).catch((error: unknown) => {
    // The source runs under a profile that only its own client defines.
    if (!lacksSavedProfile(error)) throw error;
    return codex.request("thread/fork", { ...params, sandbox: "read-only" });
  });
  await codex.request("thread/unsubscribe", { threadId: fork.thread.id });
  const { model, modelProvider } = fork;
  return { model, modelProvider, policy: recorded?.policy ?? forkedPolicy(fork) };
}

async function firstTurnId(
  codex: Codex,
  threadId: string,
  options: RequestOptions,
): Promise<string | undefined> {
  const params = { threadId, limit: 1, sortDirection: "asc", itemsView: "notLoaded" } as const;
  return (await codex.request("thread/turns/list", params, options)).data[0]?.id;
}
