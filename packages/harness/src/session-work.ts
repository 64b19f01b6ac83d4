// Work on a session's thread other than a turn. Each takes the session's lock, so a message that is
// sent meanwhile runs afterwards.
import {
  CodexError,
  type CompactionReport,
  type DeferredTurnContext,
  storedEvents,
  type TurnResult,
} from "@codex-harness/client";
import { compact } from "@codex-harness/compaction";
import type { ReviewTarget } from "@codex-harness/protocol";
import { isOwnTurn, patiently } from "@codex-harness/transcript-mirror";
import { type Channel, lockSession, openSession } from "./active-session.ts";
import { reviewCompaction } from "./hooks/compaction-review.ts";
import type { Host, SessionRequest } from "./host.ts";
import { withoutAdditions } from "./session-history.ts";
import type { Shared } from "./shared.ts";

export async function compactSession(
  shared: Shared,
  request: SessionRequest,
  host: Host,
  channel: Channel,
): Promise<CompactionReport> {
  const { signal } = channel;
  using _lock = await lockSession(shared, request.session, channel);
  using session = await openSession(shared, request, host, channel, { sameThread: true });
  const { codex, thread, memo } = session.checkout;
  const { veto, keep } = await reviewCompaction(session.runner, "manual", signal).catch(
    (error: unknown) => ({ veto: String(error), keep: "" }),
  );
  if (veto !== undefined) throw new CodexError("policy", `A hook vetoed the compaction: ${veto}`);

  const outcome = await compact(codex, thread, {
    timeoutMs: shared.settings.compaction.timeoutMs,
    signal,
    keep,
    onEvent: session.pass,
  });
  await session.finish(outcome.turn);
  if (outcome.status === "compacted") {
    memo.compactedByHand = true;
    return outcome.report;
  }
  // A server of our own died with its connection. A remote one may still be rewriting the thread.
  if (outcome.retired && shared.settings.appServer.url) shared.sessions.delete(request.session);
  throw new CodexError(outcome.error.kind, outcome.error.message);
}

export async function reviewSession(
  shared: Shared,
  request: SessionRequest,
  target: ReviewTarget,
  host: Host,
  context: DeferredTurnContext<undefined>,
): Promise<TurnResult> {
  using _lock = await lockSession(shared, request.session, context);
  using session = await openSession(shared, request, host, context);
  const result = await context.follow(
    session.checkout.thread.review(target, {
      signal: context.signal,
      handlers: session.policy.handlers,
    }),
    session.pass,
  );
  await session.finish(result);
  return result;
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
  using session = await openSession(shared, request, host, channel, { sameThread: true });
  const { checkout, history } = session;
  const { codex, thread, memo } = checkout;
  const dropped: { id: string; prompt: string }[] = [];
  for await (const turn of codex.list(
    "thread/turns/list",
    { threadId: thread.id, itemsView: "summary" },
    channel,
  )) {
    const prompt = storedEvents(thread.id, turn)
      .map(withoutAdditions)
      .find((event) => event.type === "input");
    if (
      prompt &&
      isOwnTurn(turn) &&
      dropped.unshift({ id: turn.id, prompt: prompt.texts.join("\n") }) === count
    )
      break;
  }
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
  if (host.transcript) await patiently(Promise.resolve(host.transcript.rewind(first.id)));
  try {
    await codex.request("thread/revert", { threadId: thread.id, beforeTurnId: first.id });
  } catch (error) {
    await history.synchronise(checkout);
    throw error;
  }
  // Codex reloaded the thread. The next turn loads it again, and proves its hooks.
  await thread.close();
  return dropped.map(({ prompt }) => prompt);
}
