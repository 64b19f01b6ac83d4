// Changing which thread a session is bound to. On any failure, the binding and the history stay.
import { type Codex, CodexError, type Thread } from "@codex-harness/client";
import { refuseIfBranch } from "@codex-harness/supervision";
import { withSinkTimeout } from "@codex-harness/transcript-mirror";
import type { ThreadBinding, ThreadDetails } from "../session/details.ts";
import type { Job } from "../session/job.ts";
import { type Session, withChanges } from "../session/session.ts";
import { TIME } from "../settings/budgets.ts";
import { locate, transcriptOf } from "../thread/plan.ts";
import { prepareThread } from "../thread/prepare.ts";
import { hasKind, inUseElsewhere } from "../thread/resume.ts";

export async function detachSession({ session }: Job): Promise<void> {
  refuseIfBranch(session.name, session.binding?.details);
  await session.detach();
}

export async function resetSession(job: Job): Promise<void> {
  refuseIfBranch(job.session.name, job.session.binding?.details);
  await resetTranscript(job);
  await job.session.forget();
}

export async function resumeInSession(job: Job, givenId: string): Promise<void> {
  const { services, session, request, host, signal } = job;
  const { servers, sessions } = services;
  const { binding, model } = locate(request, session.binding);
  const isBoundTo = (id: string): boolean => binding?.threadId === id && !binding.details.detached;
  if (isBoundTo(givenId)) return;
  refuseIfBranch(session.name, session.binding?.details);

  await using held = new AsyncDisposableStack();
  const { codex } = held.use(await servers.connect(servers.forHost(host), signal));
  const threadId = await usualSpelling(codex, givenId, signal);
  if (isBoundTo(threadId)) return;
  // No session can have this name. It keeps two sessions from taking one thread at once.
  held.use(await sessions.lock(`\0thread ${threadId}`, { signal }));
  const others = await takeSessionsWith(job, threadId, held);
  const thread = await openAndClose(codex, threadId, signal);

  const details = (await sessions.detailsOf(threadId)) ?? detailsOfStranger(thread);
  const own = { branch: undefined, generation: request.generation, model };
  await resetTranscript(job);
  for (const other of others) await giveUpThread(other, threadId);
  await session.bind(
    withChanges({ threadId, details }, { ...own, detached: false, unused: false }),
  );
  // This fills the mirror from the thread. If it cannot now, the next turn does.
  using _ = await prepareThread(job, { sameThread: true }).catch(() => undefined);
}

/** Codex takes an id in several spellings, and bindings have only one. Opening the thread reports any error. */
function usualSpelling(codex: Codex, threadId: string, signal: AbortSignal): Promise<string> {
  return codex.request("thread/read", { threadId }, { signal }).then(
    ({ thread }) => thread.id,
    () => threadId,
  );
}

/** Takes every other session that has the thread, now or in its past. `held` gives them back. */
async function takeSessionsWith(
  job: Job,
  threadId: string,
  held: AsyncDisposableStack,
): Promise<Session[]> {
  const { sessions, owner } = job.services;
  const taken: Session[] = [];
  for (const { session: name, ...binding } of await sessions.list()) {
    if (name === job.session.name || !hasThread(binding, threadId)) continue;
    if (binding.threadId === threadId) refuseIfBranch(name, binding.details);
    // The wait is bounded, since that session may itself be waiting to take this one's thread.
    const signal = AbortSignal.any([job.signal, AbortSignal.timeout(TIME.otherSession)]);
    const inUse = await owner.take(name, { signal }).catch((error: unknown) => {
      if (!signal.aborted || job.signal.aborted) throw error;
      const message = `Thread ${threadId} belongs to the session "${name}", which is at work. Try again once it has finished.`;
      throw new CodexError("busy", message);
    });
    const { session } = held.use(inUse);
    if (session.loaded?.thread.id === threadId) await session.unload();
    taken.push(session);
  }
  return taken;
}

function hasThread({ threadId, details }: ThreadBinding, id: string): boolean {
  return threadId === id || details.earlierThreadIds.includes(id);
}

/** A thread that two sessions shared would bring the turns, rewinds and redacted text of one into the other. */
async function giveUpThread(session: Session, threadId: string): Promise<void> {
  const { binding } = session;
  if (!binding) return;
  await session.bind(
    withChanges(binding, {
      earlierThreadIds: binding.details.earlierThreadIds.filter((id) => id !== threadId),
      ...(binding.threadId === threadId && { detached: true, unused: true }),
    }),
  );
}

/** Opening a thread is the only proof that it exists, and that no other process is writing to it. */
async function openAndClose(codex: Codex, threadId: string, signal: AbortSignal): Promise<Thread> {
  try {
    await using thread = await codex.resumeThread(threadId, { sandbox: "read-only", signal });
    return thread;
  } catch (cause) {
    if (hasKind(cause, "busy")) throw inUseElsewhere(threadId, cause);
    if (!hasKind(cause, "not-found")) throw cause;
    const message = `Codex has no thread ${threadId}. The threads command lists those that it has.`;
    throw new CodexError("not-found", message, { cause });
  }
}

/** Of a thread that we did not start, we know neither the tools nor what was redacted in it. */
function detailsOfStranger({ cwd, modelProvider }: Thread): ThreadDetails {
  const unknown = { tools: {}, searchable: false, redacted: true };
  return { cwd, modelProvider, earlierThreadIds: [], unused: false, ...unknown };
}

/** It comes before the binding changes. If that then fails, the mirror is filled again from the old thread. */
async function resetTranscript(job: Job): Promise<void> {
  job.signal.throwIfAborted();
  await withSinkTimeout(transcriptOf(job)?.reset());
}
