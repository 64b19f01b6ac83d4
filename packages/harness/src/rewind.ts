import { CodexError, itemReader, storedEvents } from "@codex-harness/client";
import { isOwnTurn } from "@codex-harness/transcript-mirror";
import { type Channel, lockSession, openSession } from "./active-session.ts";
import type { Host, SessionRequest } from "./host.ts";
import { isUsersOwn } from "./prompt/build-prompt.ts";
import type { Shared } from "./shared.ts";
import type { Checkout } from "./threads/session-threads.ts";
import { mirroredThread } from "./turn-record.ts";

interface Dropped {
  id: string;
  prompt: string;
  /** Where Codex can cut. For a review, only its reviewer's turn will do. */
  boundary: string;
}

/** Resolves with the prompts of the turns that were dropped, oldest first. */
export async function rewindSession(
  shared: Shared,
  request: SessionRequest,
  count: number,
  host: Host,
  channel: Channel,
): Promise<string[]> {
  if (!Number.isInteger(count) || count < 1)
    throw new CodexError("invalid", "The number of turns to rewind must be 1 or more.");
  using _lock = await lockSession(shared, request.session, channel);
  if (shared.threads.locate(request).binding?.details.ephemeral)
    throw new CodexError(
      "unsupported",
      "This session is ephemeral, so Codex keeps no turns to rewind. Reset it to start afresh.",
    );
  using session = await openSession(shared, request, host, channel, { sameThread: true });
  const { checkout, mirror } = session;
  const { codex, thread } = checkout;
  const { dropped, isAll } = await lastTurns(checkout, count, channel.signal);
  const [first] = dropped;
  if (!first || dropped.length < count) {
    throw new CodexError(
      "invalid",
      `This session's thread has ${dropped.length} turn(s), so ${count} cannot be rewound. Use a smaller number, or reset.`,
    );
  }
  checkout.update({ told: { sections: checkout.details.told?.sections } });
  // The mirror first: what it lacks is filled in from Codex, but what it has over stays for good.
  const spared = await mirror.rewind(mirroredThread(checkout), first.id);
  try {
    await codex.request("thread/revert", { threadId: thread.id, beforeTurnId: first.boundary });
  } catch (error) {
    await mirror.catchUp(mirroredThread(checkout));
    throw error;
  }
  try {
    await mirror.inject(mirroredThread(checkout), spared);
    // Codex reloaded the thread. The next turn loads it again, and proves its hooks.
    await thread.close();
  } finally {
    // Only now, since a dropped turn's background command is reported once more as it is ended.
    eraseTraces(shared, request.session, checkout, dropped, isAll);
  }
  return dropped.map(({ prompt }) => prompt);
}

function eraseTraces(
  { sessions, trajectories }: Shared,
  session: string,
  { thread, details }: Checkout,
  dropped: Dropped[],
  includesFirstTurn: boolean,
): void {
  // It may hold the account of a turn that was cut off, with that turn's reply.
  sessions.journal(session).clear();
  const turnIds = dropped.map(({ id }) => id);
  trajectories?.rewind(thread.id, turnIds);
  // A thread's first turn may be the second try at a message that failed in the thread before.
  const { earlierThreadIds, abandonedTurnIds = [] } = details;
  const previous = earlierThreadIds.at(-1);
  if (includesFirstTurn && previous && abandonedTurnIds.length > 0)
    trajectories?.rewind(previous, abandonedTurnIds);
}

/** The last messages and reviews, oldest first. A compaction goes with the turn before it. */
async function lastTurns(
  { codex, thread: { id: threadId } }: Checkout,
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
