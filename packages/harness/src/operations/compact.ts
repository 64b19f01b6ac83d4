import { CodexError, type CompactionReport } from "@codex-harness/client";
import type { Job } from "../session/job.ts";
import { prepareThread } from "../thread/prepare.ts";
import { ActiveTurn } from "../turn/active-turn.ts";

export async function compactSession(job: Job): Promise<CompactionReport> {
  using ready = await prepareThread(job, { sameThread: true });
  using active = new ActiveTurn(job, ready);
  const { timeoutMs } = job.services.settings.compaction;
  const outcome = await active.policy.compact({ timeoutMs, onEvent: active.pass });
  await active.finish(outcome.turn);
  if (outcome.status === "compacted") return outcome.report;
  // A server of our own died with its connection. A remote one may still be rewriting the thread.
  if (outcome.retired && ready.plan.server.url) await job.session.detach();
  throw new CodexError(outcome.error.kind, outcome.error.message);
}
