// Changing which thread a session is bound to. On any failure, the binding and the history stay.
import { CodexError } from "@codex-harness/client";
import { refuseIfBranch } from "@codex-harness/supervision";
import { withSinkTimeout } from "@codex-harness/transcript-mirror";
import { type Channel, lockSession, openSession } from "./active-session.ts";
import { connectOptions } from "./connect-options.ts";
import type { Host, SessionRequest } from "./host.ts";
import type { Shared } from "./shared.ts";
import type { ThreadDetails } from "./threads/binding.ts";
import { inUseElsewhere } from "./threads/open-thread.ts";

export async function bindSession(
  shared: Shared,
  request: SessionRequest,
  threadId: string,
  host: Host,
  channel: Channel,
): Promise<void> {
  const { session, generation } = request;
  using _lock = await lockSession(shared, session, channel);
  const { binding, model } = shared.threads.locate(request);
  if (binding?.threadId === threadId && !binding.details.detached) return;
  for (const each of shared.sessions.list())
    if (each.session === session || each.threadId === threadId)
      refuseIfBranch(each.session, each.details);

  await using lease = await shared.pool.lease({
    ...connectOptions(shared, host),
    signal: channel.signal,
  });
  // Opening it is the only proof that it exists and that no other process is writing to it.
  const thread = await lease.codex
    .resumeThread(threadId, { sandbox: "read-only", signal: channel.signal })
    .catch((error: unknown) => {
      if (error instanceof CodexError && error.kind === "busy")
        throw inUseElsewhere(threadId, error);
      if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
      throw new CodexError(
        "not-found",
        `Codex has no thread ${threadId}. The threads command lists those that it has.`,
        { cause: error },
      );
    });
  await thread.close();

  const known = shared.sessions.detailsOf(threadId);
  // Of a stranger's thread we know neither the tools nor what was redacted in it.
  const unknown: ThreadDetails = {
    cwd: thread.cwd,
    modelProvider: thread.modelProvider,
    tools: {},
    searchable: false,
    earlierThreadIds: [],
    unused: false,
    redacted: true,
  };
  await resetTranscript(host);
  takeFromOthers(shared, session, threadId);
  shared.sessions.set(session, {
    threadId,
    details: {
      ...(known ?? unknown),
      branch: undefined,
      generation,
      model,
      detached: false,
      unused: false,
    },
  });
  // This fills the mirror from the thread. If it cannot now, the next turn does.
  await openSession(shared, request, host, channel, { sameThread: true }).then(
    (opened) => opened[Symbol.dispose](),
    () => {},
  );
}

// Shared, a thread would bring one session's turns, rewinds and redacted text into another's history.
function takeFromOthers({ sessions }: Shared, taker: string, taken: string): void {
  for (const { session, threadId, details } of sessions.list()) {
    const earlierThreadIds = details.earlierThreadIds.filter((id) => id !== taken);
    const held = threadId === taken || earlierThreadIds.length < details.earlierThreadIds.length;
    const leaving = threadId === taken && { detached: true, unused: true };
    if (held && session !== taker)
      sessions.set(session, { threadId, details: { ...details, earlierThreadIds, ...leaving } });
  }
}

export async function detachSession(
  shared: Shared,
  session: string,
  channel: Channel,
): Promise<void> {
  using _lock = await lockSession(shared, session, channel);
  refuseIfBranch(session, shared.sessions.get(session)?.details);
  await shared.threads.detach(session);
}

export async function resetSession(
  shared: Shared,
  session: string,
  host: Host,
  channel: Channel,
): Promise<void> {
  using _lock = await lockSession(shared, session, channel);
  refuseIfBranch(session, shared.sessions.get(session)?.details);
  await resetTranscript(host);
  await shared.threads.forget(session);
}

// Before the binding changes: if that then fails, the mirror is filled again from the old thread.
async function resetTranscript({ transcript }: Host): Promise<void> {
  await withSinkTimeout(transcript?.reset());
}
