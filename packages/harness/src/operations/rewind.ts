import { CodexError, itemReader, storedEvents } from "@codex-harness/client";
import { isOwnTurn } from "@codex-harness/transcript-mirror";
import { isUsersOwn } from "../prompt/build-prompt.ts";
import type { Job } from "../session/job.ts";
import type { LoadedThread } from "../session/session.ts";
import { locate } from "../thread/plan.ts";
import { prepareThread } from "../thread/prepare.ts";

interface Dropped {
  id: string;
  prompt: string;
  /** Where Codex can cut. For a review, only its reviewer's turn will do. */
  boundary: string;
}

export function checkRewindCount(count: number): void {
  if (!Number.isInteger(count) || count < 1)
    throw new CodexError("invalid", "The number of turns to rewind must be 1 or more.");
}

/** Resolves with the prompts of the turns that were dropped, oldest first. */
export async function rewindSession(job: Job, count: number): Promise<string[]> {
  const { session, request, signal } = job;
  if (locate(request, session.binding).binding?.details.ephemeral) {
    throw new CodexError(
      "unsupported",
      "This session is ephemeral, so Codex keeps no turns to rewind. Reset it to start afresh.",
    );
  }
  using ready = await prepareThread(job, { sameThread: true });
  const { loaded, mirror, forMirror } = ready;
  const { codex, thread } = loaded;
  const { dropped, isAll } = await lastTurns(loaded, count, signal);
  const [first] = dropped;
  if (!first || dropped.length < count) {
    throw new CodexError(
      "invalid",
      `This session's thread has ${dropped.length} turn(s), so ${count} cannot be rewound. Use a smaller number, or reset.`,
    );
  }
  await session.update({ told: { sections: session.details.told?.sections } });
  signal.throwIfAborted();
  // The mirror goes first. What it lacks is filled in from Codex, but what it has over would stay for good.
  const spared = await mirror.rewind(forMirror(), first.id);
  try {
    await codex.request("thread/revert", { threadId: thread.id, beforeTurnId: first.boundary });
  } catch (error) {
    await mirror.catchUp(forMirror());
    throw error;
  }
  try {
    await mirror.inject(forMirror(), spared);
    // Codex has reloaded the thread. The next turn loads it again, and proves its hooks.
    await session.unload();
  } finally {
    // This comes last, since a dropped turn's background command is reported once more as it is ended.
    await eraseTraces(job, thread.id, dropped, isAll);
  }
  return dropped.map(({ prompt }) => prompt);
}

async function eraseTraces(
  { services: { trajectories }, session }: Job,
  threadId: string,
  dropped: Dropped[],
  includesFirstTurn: boolean,
): Promise<void> {
  // The journal may hold the account of a turn that was cut off, with that turn's reply.
  await session.lease.journal().clear();
  const turnIds = dropped.map(({ id }) => id);
  trajectories?.rewind(threadId, turnIds);
  // A thread's first turn may be the second attempt at a message that failed in the thread before.
  const { earlierThreadIds, abandonedTurnIds = [] } = session.details;
  const previous = earlierThreadIds.at(-1);
  if (includesFirstTurn && previous && abandonedTurnIds.length > 0)
    trajectories?.rewind(previous, abandonedTurnIds);
}

/** The last messages and reviews, oldest first. A compaction goes with the turn before it. */
async function lastTurns(
  { codex, thread: { id: threadId } }: LoadedThread,
  count: number,
  signal: AbortSignal,
): Promise<{ dropped: Dropped[]; isAll: boolean }> {
  const found: Dropped[] = [];
  const withItems = itemReader(codex, threadId, { signal });
  const params = { threadId, itemsView: "notLoaded" } as const;
  for await (const listed of codex.list("thread/turns/list", params, { signal })) {
    if (!isOwnTurn(listed)) {
      if (found[0] && found[0].id === listed.rootTurnId) found[0].boundary = listed.id;
      continue;
    }
    if (found.length === count) return { dropped: found, isAll: false };
    const turn = await withItems(listed);
    const prompt = turn.items.some(({ type }) => type === "enteredReviewMode")
      ? "(a review)"
      : storedEvents(threadId, turn)
          .find((event) => event.type === "input")
          ?.texts.filter(isUsersOwn)
          .join("\n");
    if (prompt !== undefined) found.unshift({ id: turn.id, prompt, boundary: turn.id });
  }
  return { dropped: found, isAll: true };
}
