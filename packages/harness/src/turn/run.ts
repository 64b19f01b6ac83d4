// One turn, from the caller's message to its result. It usually takes one attempt.
import { isLost, type TurnResult, type Usage } from "@codex-harness/client";
import { isUnloadedError } from "@codex-harness/client/internal";
import { outputSchemaOf, parseOutput } from "@codex-harness/host-tools";
import { adaptZodSchema } from "@codex-harness/host-tools/zod";
import type { TurnRequest } from "../host/host.ts";
import { textOf } from "../host/input-text.ts";
import type { TrialMove } from "../recovery/trial-move.ts";
import type { Job } from "../session/job.ts";
import { LIMITS } from "../settings/budgets.ts";
import { type Attempt, attemptTurn, type Follow, type TurnState } from "./attempt.ts";

export async function runTurn(job: Job<TurnRequest>, follow: Follow): Promise<TurnResult> {
  const { services, session, request, host, signal } = job;
  const schema = outputSchemaOf(request);
  const answerSchema = schema && adaptZodSchema(schema);
  const assembly = await services.engines.assemble(
    host.contextEngine,
    { session: session.name, prompt: textOf(request.input) },
    signal,
    (message) => job.notice(message),
  );

  const turn: TurnState = { follow, assembly, answerSchema, attempts: [] };
  let result: TurnResult | undefined;
  try {
    // If the thread may be what made the turn fail, the turn gets a second attempt on a new one.
    const { move } = await attemptUntilSent(job, turn);
    if (move && !signal.aborted) await attemptUntilSent(job, turn, move);
    const ended = { ...combinedResult(turn.attempts), ...(await move?.undoIfFailed(job)) };
    result = job.failIfSessionLost(await withOutput(ended, answerSchema));
    return result;
  } finally {
    if (turn.attempts.length > 0) reportEnd(job, turn, result ?? combinedResult(turn.attempts));
  }
}

/** Only a message that is known never to have reached the model is sent again. */
async function attemptUntilSent(
  job: Job<TurnRequest>,
  turn: TurnState,
  move?: TrialMove,
): Promise<Attempt> {
  for (let resends = 0; ; resends++) {
    const mayResend = (): boolean => resends < LIMITS.resends && !job.signal.aborted;
    try {
      const attempt = await attemptTurn(job, turn, move);
      turn.attempts.push(attempt);
      if (attempt.result.error?.reached !== "nothing" || !mayResend()) return attempt;
    } catch (error) {
      if (!(isLost(error) || isUnloadedError(error)) || !mayResend()) throw error;
    }
    job.waitingOn("connection");
  }
}

/** The last attempt's result, with what all of them spent and left undelivered. */
function combinedResult(attempts: Attempt[]): TurnResult {
  return attempts
    .map(({ result }) => result)
    .reduce((earlier, later) => ({
      ...later,
      usage: sumOf(earlier.usage, later.usage),
      undelivered: [...earlier.undelivered, ...later.undelivered],
    }));
}

function sumOf(earlier: Usage, later: Usage): Usage {
  const sum = (key: Exclude<keyof Usage, `context${string}`>): number => earlier[key] + later[key];
  return {
    ...later,
    inputTokens: sum("inputTokens"),
    cachedInputTokens: sum("cachedInputTokens"),
    cacheWriteInputTokens: sum("cacheWriteInputTokens"),
    outputTokens: sum("outputTokens"),
    reasoningOutputTokens: sum("reasoningOutputTokens"),
    totalTokens: sum("totalTokens"),
  };
}

/** Gives a completed turn its `output`, or fails it if the answer does not fit. */
async function withOutput(result: TurnResult, schema: object | undefined): Promise<TurnResult> {
  if (!schema || result.status !== "completed") return result;
  return { ...result, ...(await parseOutput(schema, result.text)) } as TurnResult;
}

/** The host's hooks and its context engine hear of the turn once, however many attempts it took. */
function reportEnd({ services, session, host }: Job, turn: TurnState, result: TurnResult): void {
  turn.attempts.at(-1)?.policy.turnEnded(result);
  const records = turn.attempts.flatMap((attempt) => attempt.records);
  if (result.turnId) services.engines.afterTurn(host.contextEngine, session.name, records);
}
