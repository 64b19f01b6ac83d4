import { CodexError, itemReader, storedEvents } from "@codex-harness/client";
import { isOwnTurn } from "@codex-harness/transcript-mirror";
import { type Channel, lockSession, openSession } from "./active-session.ts";
import type { Host, SessionRequest } from "./host.ts";
import { withoutAdditions } from "./session-history.ts";
import type { Shared } from "./shared.ts";
import type { Checkout } from "./threads/session-threads.ts";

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
  const { checkout, history } = session;
  const { codex, thread, memo } = checkout;
  const dropped = await lastTurns(checkout, count, channel.signal);
  const [first] = dropped;
  if (!first || dropped.length < count) {
    throw new CodexError(
      "invalid",
      `This session's thread has ${dropped.length} turn(s), so ${count} cannot be rewound. Use a smaller number, or reset.`,
    );
  }
  checkout.update({ told: { sections: checkout.details.told?.sections } });
  // The mirror first: what it lacks is filled in from Codex, but what it has over stays for good.
  memo.mirrored = false;
  const spared = await history.rewind(first.id);
  try {
    await codex.request("thread/revert", { threadId: thread.id, beforeTurnId: first.boundary });
  } catch (error) {
    await history.synchronise(checkout);
    throw error;
  }
  await history.tell(checkout, spared);
  // Codex reloaded the thread. The next turn loads it again, and proves its hooks.
  await thread.close();
  return dropped.map(({ prompt }) => prompt);
}

/** The last messages and reviews, oldest first. A compaction goes with the turn before it. */
async function lastTurns(
  { codex, thread: { id: threadId } }: Checkout,
  count: number,
  signal: AbortSignal,
): Promise<Dropped[]> {
  const found: Dropped[] = [];
  const withItems = itemReader(codex, threadId, { signal });
  const params = { threadId, itemsView: "notLoaded" } as const;
  for await (const listed of codex.list("thread/turns/list", params, { signal })) {
    if (!isOwnTurn(listed)) {
      if (found[0] && found[0].id === listed.rootTurnId) found[0].boundary = listed.id;
      continue;
    }
    if (found.length === count) break;
    const turn = await withItems(listed);
    const prompt = turn.items.some(({ type }) => type === "enteredReviewMode")
      ? "(a review)"
      : storedEvents(threadId, turn)
          .map(withoutAdditions)
          .find((event) => event.type === "input")
          ?.texts.join("\n");
    if (prompt !== undefined) found.unshift({ id: turn.id, prompt, boundary: turn.id });
  }
  return found;
}
