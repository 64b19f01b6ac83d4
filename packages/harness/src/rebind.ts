// Changing which thread a session is bound to. On any failure, the binding and the history stay.
import { CodexError } from "@codex-harness/client";
import { patiently } from "@codex-harness/transcript-mirror";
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
  if (binding?.threadId === threadId) return;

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

  const known = shared.sessions.list().find((other) => other.threadId === threadId)?.details;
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
  shared.sessions.set(session, { threadId, details: { ...(known ?? unknown), generation, model } });
  // This fills the mirror from the thread. If it cannot now, the next turn does.
  await openSession(shared, request, host, channel, { sameThread: true }).then(
    (opened) => opened[Symbol.dispose](),
    () => {},
  );
}

/** With `forget`, the next thread starts empty. Otherwise it starts from the mirror. */
export async function unbindSession(
  shared: Shared,
  session: string,
  host: Host,
  forget: boolean,
  channel: Channel,
): Promise<void> {
  using _lock = await lockSession(shared, session, channel);
  if (forget) await resetTranscript(host);
  await shared.threads.forget(session);
}

// Before the binding changes: if that then fails, the mirror is filled again from the old thread.
async function resetTranscript({ transcript }: Host): Promise<void> {
  await patiently(Promise.resolve(transcript?.reset()));
}
