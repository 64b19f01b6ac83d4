// The steps that every job takes before it uses the session's thread.
import { addAbortListener } from "node:events";
import { hasDispatcher } from "@codex-harness/host-tools";
import { SessionMirror, type ThreadWithState } from "@codex-harness/transcript-mirror";
import { isUsersOwn } from "../prompt/build-prompt.ts";
import { findCutOffTurn } from "../recovery/cut-off-turn.ts";
import { canSearchTools, discoverModels } from "../servers/models.ts";
import type { Job } from "../session/job.ts";
import type { LoadedThread } from "../session/session.ts";
import { loadThread } from "./load.ts";
import { planThread, type ThreadPlan, type ThreadWishes } from "./plan.ts";

/** The session's thread, under its sandbox and in agreement with its mirror. It stays loaded after disposal. */
export interface ReadyThread extends Disposable {
  plan: ThreadPlan;
  loaded: LoadedThread;
  mirror: SessionMirror;
  /** The thread as the mirror's methods take it, with the session's state as it is now. */
  forMirror(): ThreadWithState;
}

export async function prepareThread(job: Job, wishes: ThreadWishes = {}): Promise<ReadyThread> {
  const { session, request, signal } = job;
  const plan = await planThread(job, wishes);
  if (plan.policy.warning) job.notice(plan.policy.warning);
  if (plan.policy.redacts) job.services.trajectories?.withholdResults();

  const cutOff = await findCutOffTurn(job, plan.binding, plan.server);
  const mirror = new SessionMirror({
    sink: plan.transcript,
    prepare: plan.policy.prepareRecord,
    hostTools: new Map(plan.tools.tools.map(({ name, namespace }) => [name, namespace])),
    unstored: cutOff?.unfinished,
    isUsersOwn,
    notice: job.lastingNotice,
    signal,
  });

  using cleanUp = new DisposableStack();
  signal.throwIfAborted();
  cleanUp.use(addAbortListener(session.lease.lost, () => mirror.stopWriting()));

  const loaded = await loadThread(job, plan, mirror);
  const { codex, thread, memo } = loaded;
  cleanUp.use(await applySetUp(job, plan, loaded));
  thread.configure({
    model: plan.branch ? undefined : (plan.model ?? thread.model),
    effort: request.effort ?? null,
  });

  const isNew = thread.id !== plan.binding?.threadId;
  function forMirror(): ThreadWithState {
    return { codex, threadId: thread.id, state: session.details, memo, isNew };
  }
  if (plan.policy.redacts) await session.update({ redacted: true });
  await session.update(await mirror.updateThread(forMirror()));
  await session.update(await mirror.catchUp(forMirror()));
  await cutOff?.report();
  wishes.trial?.begin(mirror, job.lastingNotice);
  return Object.assign(cleanUp.move(), { plan, loaded, mirror, forMirror });
}

/** Puts the sandbox in force, and passes on what the user should know of the thread's set-up. */
async function applySetUp(
  job: Job,
  plan: ThreadPlan,
  loaded: LoadedThread,
): Promise<DisposableStack> {
  const { thread, sandbox } = loaded;
  try {
    for (const message of await sandbox.apply(thread)) job.noticeOnce(message);
    if (plan.binding && plan.model !== plan.binding.details.model)
      await checkToolSearch(job, plan, loaded);
  } catch (error) {
    await job.session.unload();
    throw error;
  }
  const cleanUp = new DisposableStack();
  cleanUp.defer(() => sandbox.restore().forEach(job.lastingNotice));
  cleanUp.defer(
    thread.onWarning(({ kind, message, summary }) => {
      // Broken rules have been checked for already, and the other kind is for `doctor` alone.
      if (kind !== "rules" && kind !== "bubblewrap") job.noticeOnce(message, summary);
    }),
  );
  for (const message of plan.tools.notices) job.noticeOnce(message);
  return cleanUp;
}

/** After a change of model, tools that were declared for search may be out of the new one's reach. */
async function checkToolSearch(
  job: Job,
  { model }: ThreadPlan,
  { codex }: LoadedThread,
): Promise<void> {
  const { session, services } = job;
  if (!session.details.searchable) return;
  const models = await discoverModels(services.settings, (list) => list(codex));
  const cannotSearch = !canSearchTools(model, models);
  if (hasDispatcher(session.details.tools)) await session.update({ cannotSearch });
  else if (cannotSearch) {
    job.lastingNotice(
      `Codex gives "${model}" no tool search, so it cannot find this session's host tools. Detach the session to have them shown directly.`,
    );
  }
}
