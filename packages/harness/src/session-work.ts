// Work on a session's thread other than a turn. Each takes the session's lock, so a message that is
// sent meanwhile runs afterwards.
import {
  CodexError,
  type CompactionReport,
  type DeferredTurnContext,
  type TurnResult,
} from "@codex-harness/client";
import { compact } from "@codex-harness/compaction";
import type { ReviewTarget } from "@codex-harness/protocol";
import { type Channel, lockSession, openSession } from "./active-session.ts";
import { reviewCompaction } from "./hooks/compaction-review.ts";
import type { Host, SessionRequest } from "./host.ts";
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
    (error: unknown) => {
      signal.throwIfAborted();
      return { veto: String(error), keep: "" };
    },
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
  if (outcome.retired && shared.settings.appServer.url)
    await shared.threads.detach(request.session);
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
