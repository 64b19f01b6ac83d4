// Work on a session's thread other than a turn. Each takes the session's lock, so a message that is
// sent meanwhile runs afterwards.
import {
  CodexError,
  type CompactionReport,
  type DeferredTurnContext,
  type TurnResult,
} from "@codex-harness/client";
import type { ReviewTarget } from "@codex-harness/protocol";
import { type Channel, lockSession, openSession } from "./active-session.ts";
import type { Host, SessionRequest } from "./host.ts";
import type { Shared } from "./shared.ts";

export async function compactSession(
  shared: Shared,
  request: SessionRequest,
  host: Host,
  channel: Channel,
): Promise<CompactionReport> {
  using _lock = await lockSession(shared, request.session, channel);
  using session = await openSession(shared, request, host, channel, { sameThread: true });
  const outcome = await session.policy.compact({
    timeoutMs: shared.settings.compaction.timeoutMs,
    onEvent: session.pass,
  });
  await session.finish(outcome.turn);
  if (outcome.status === "compacted") return outcome.report;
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
