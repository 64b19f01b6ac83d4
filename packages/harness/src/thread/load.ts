import { statSync } from "node:fs";
import { CodexError } from "@codex-harness/client";
import { prepareSandbox } from "@codex-harness/sandbox";
import type { SessionMirror } from "@codex-harness/transcript-mirror";
import type { Job } from "../session/job.ts";
import { type LoadedThread, withChanges } from "../session/session.ts";
import { chooseThread, reasonToLeave } from "./choose.ts";
import type { ThreadPlan } from "./plan.ts";
import { needsToolServer } from "./resume.ts";

/** Gives the session a loaded thread that fits the plan, and binds it to that thread. */
export async function loadThread(
  job: Job,
  plan: ThreadPlan,
  mirror: SessionMirror,
): Promise<LoadedThread> {
  const { session, services, signal } = job;
  const { binding, cwd, model, server, ephemeral } = plan;
  if (plan.sameThread && (!binding || binding.details.detached)) {
    const message = `The session "${session.name}" has no thread yet. Run a turn in it first.`;
    throw new CodexError("not-found", message);
  }
  if (!server.url) requireFolder(cwd);
  const remembered = { cwd, model, generation: job.request.generation };
  const loadedWith = loadSettingsOf(plan);
  if (session.loaded?.loadedWith === loadedWith && stillFits(job, plan, session.loaded)) {
    await session.update(remembered);
    return session.loaded;
  }

  // The new connection comes first, so that a shared server is not stopped and started again.
  const connection = await services.servers.connect(server, signal).finally(() => session.unload());
  await using onFailure = new AsyncDisposableStack();
  const { codex } = onFailure.use(connection);
  const policy = services.policies.forThread(codex, plan.policy);
  const sandbox = await prepareSandbox(codex, plan.sandbox, {
    cwd,
    ephemeral,
    connection: server,
    signal,
  });
  const options = sandbox.threadOptions({ ...plan.options, ephemeral, signal });
  const loader = { job, plan, mirror, codex, policy, loadedWith, options };
  const { thread, details } = await chooseThread(loader);
  onFailure.use(thread);
  await session.bind(withChanges({ threadId: thread.id, details }, remembered));
  onFailure.move();
  session.loaded = { thread, codex, connection, policy, sandbox, loadedWith, memo: {} };
  if (services.capture) void thread.closed.then(() => services.capture?.forget(thread.id));
  return session.loaded;
}

function loadSettingsOf({ server, cwd, model, policy, options }: ThreadPlan): string {
  // JSON would leave out the tap, which is a function. Only loading finds out the default model.
  const flags = [server.tap !== undefined, model === undefined];
  return JSON.stringify([server, cwd, flags, policy.fingerprint, options.config]);
}

function stillFits(job: Job, plan: ThreadPlan, { thread, sandbox }: LoadedThread): boolean {
  const { binding } = plan;
  if (thread.id !== binding?.threadId || thread.state !== "idle" || !thread.loaded) return false;
  const { details } = binding;
  if (needsToolServer(details, plan.tools) !== Boolean(details.needsToolServer)) return false;
  if (reasonToLeave(details, plan)) return false;
  // Work on the thread itself runs no commands.
  if (plan.sameThread || sandbox.stillFits(plan.sandbox)) return true;
  if (thread.hasBackgroundCommands) {
    job.lastingNotice(
      "What the sandbox protects has changed, as when a repository appears below the working folder. Codex had to load the thread again, which ended the commands that were still running.",
    );
  }
  return false;
}

// Codex accepts a missing folder, and then fails every command.
function requireFolder(cwd: string): void {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new CodexError(
    "invalid",
    `The working folder ${cwd} does not exist, or is not a folder. Create it, or choose another.`,
  );
}
