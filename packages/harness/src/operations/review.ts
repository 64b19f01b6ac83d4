import type { TurnResult } from "@codex-harness/client";
import type { ReviewTarget } from "@codex-harness/protocol";
import type { Job } from "../session/job.ts";
import { prepareThread } from "../thread/prepare.ts";
import { ActiveTurn } from "../turn/active-turn.ts";
import type { Follow } from "../turn/attempt.ts";

export async function reviewSession(
  job: Job,
  target: ReviewTarget,
  follow: Follow,
): Promise<TurnResult> {
  using ready = await prepareThread(job);
  using active = new ActiveTurn(job, ready);
  const options = { signal: job.signal, handlers: active.policy.handlers };
  const result = await follow(ready.loaded.thread.review(target, options), active.pass);
  await active.finish(result);
  return job.failIfSessionLost(result);
}
