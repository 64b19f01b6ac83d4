// Codex archives a thread with all its descendants, and interrupts any that it is running itself.
import { type Codex, CodexError, messageOf, type RequestOptions } from "@codex-harness/client";
import type { Thread } from "@codex-harness/protocol";
import { LARGEST_PAGE } from "./catalogue.ts";
import { isArchived, readThread } from "./summary.ts";
import { retryWhileUnloading } from "./thread-files.ts";

interface ArchiveOptions extends Pick<RequestOptions, "signal"> {
  /** The operator's word that nothing else runs the thread, which no server can know for certain. */
  confirmed: boolean;
  /** Names what of the caller's still needs a thread, such as `the session "docs"`. */
  usedBy(threadId: string): string | undefined | Promise<string | undefined>;
}

/** Above this, a thread is refused unchecked. */
export const MOST_DESCENDANTS = 10_000;

/** Archives a thread and its descendants, and resolves with their ids. In any doubt, it refuses. */
export function archiveThread(
  codex: Codex,
  threadId: string,
  options: ArchiveOptions,
): Promise<string[]> {
  // Each try makes every check again, since a turn may have started in between.
  return retryWhileUnloading(() => checkAndArchive(codex, threadId, options), options.signal);
}

async function checkAndArchive(
  codex: Codex,
  threadId: string,
  { confirmed, usedBy, signal }: ArchiveOptions,
): Promise<string[]> {
  const refusal = (kind: CodexError["kind"], why: string, cause?: unknown): CodexError =>
    new CodexError(kind, `Thread ${threadId} was not archived: ${why}`, { cause });
  const requireFree = async ({ id, status }: Thread, subject: string): Promise<void> => {
    if (status.type === "active") throw refusal("busy", `${subject} is running a turn.`);
    const user = await usedBy(id);
    if (user) throw refusal("busy", `${subject} is in use by ${user}.`);
  };
  if (confirmed !== true)
    throw refusal("policy", "confirm first that no other Codex client is using it.");

  // Codex takes an id in several spellings, and the caller's records have only this one.
  const thread = await readThread(codex, threadId, { signal });
  if (isArchived(thread)) throw refusal("invalid", "it is archived already.");
  const descendants = await descendantsOf(codex, thread.id, signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    const kind = error instanceof CodexError ? error.kind : "internal";
    throw refusal(kind, `its descendants could not be checked. ${messageOf(error)}`, error);
  });
  for (const each of descendants) await requireFree(each, `its descendant ${each.id}`);
  // Read again, since the listing may have taken a while.
  await requireFree(await readThread(codex, thread.id, { signal }), "it");

  await codex.request("thread/archive", { threadId: thread.id }).catch((error: unknown) => {
    if (!(error instanceof CodexError && error.kind === "busy")) throw error;
    const why = "it, or a descendant, is in use in another Codex process. Close it there first.";
    throw refusal("busy", why, error);
  });
  return [thread, ...descendants].map(({ id }) => id);
}

async function descendantsOf(
  codex: Codex,
  ancestorThreadId: string,
  signal: AbortSignal | undefined,
): Promise<Thread[]> {
  const found = new Map<string, Thread>();
  const params = { ancestorThreadId, modelProviders: [], limit: LARGEST_PAGE };
  for await (const thread of codex.list("thread/list", params, { signal })) {
    if (thread.id === ancestorThreadId || found.has(thread.id))
      throw new CodexError("internal", `They form a cycle, through thread ${thread.id}.`);
    if (found.set(thread.id, thread).size > MOST_DESCENDANTS)
      throw new CodexError("limit", `There are more than ${MOST_DESCENDANTS}.`);
  }
  return [...found.values()];
}
