import { type AnswerFormat, parseOutput } from "@codex-harness/host-tools";
import type { RateLimitSnapshot } from "@codex-harness/protocol";
import type { Connection } from "../connection/connection.ts";
import type { Failure } from "../errors.ts";
import { resetTimeOf } from "../provider/reset-time.ts";
import { replyText } from "../turn/reply.ts";
import type { Input } from "../turn/input.ts";
import type { Machine } from "../turn/machine-types.ts";
import type { Ending, TurnResult } from "../turn/turn.ts";

interface Ended {
  turn: Machine;
  ending: Ending;
  format: AnswerFormat | undefined;
  undelivered: Input[];
  /** The account's limits before the turn, which say nothing about its failure. */
  earlierLimits: RateLimitSnapshot | undefined;
  explain(failure: Failure): Promise<Failure>;
}

/** A turn's result as its caller gets it: its output parsed, its failure explained, and all of it masked. */
export async function turnResult<Output>(
  connection: Connection,
  { turn, ending, format, undelivered, earlierLimits, explain }: Ended,
): Promise<TurnResult<Output>> {
  const { secrets } = connection;
  const { answer, usage, firstTurnId, turnId } = turn.progress;
  // Two JSON values, joined, would be no JSON at all.
  const text = format ? format.restore(answer?.text ?? "") : replyText(turn.progress);
  const schema = ending.status === "completed" ? format?.checker : undefined;
  const outcome = schema ? await parseOutput(schema, text) : ending;
  const error = outcome.error && forCaller(connection, await explain(outcome.error), earlierLimits);
  return {
    ...outcome,
    ...(error && { error }),
    text: format ? secrets.maskJson(text) : secrets.mask(text),
    ...("output" in outcome && { output: secrets.maskAll(outcome.output) }),
    usage,
    undelivered,
    threadId: turn.setup.threadId,
    turnId: firstTurnId ?? (turnId || undefined),
  } as TurnResult<Output>;
}

function forCaller(
  { secrets, router, remote, env }: Connection,
  failure: Failure,
  earlierLimits: RateLimitSnapshot | undefined,
): Failure {
  const resetsAt =
    failure.kind === "quota" &&
    resetTimeOf({
      message: failure.message,
      limits: router.rateLimits === earlierLimits ? undefined : router.rateLimits,
      sameTimeZone: !remote && env.TZ === process.env.TZ,
      now: new Date(),
    });
  return { ...failure, message: secrets.mask(failure.message), ...(resetsAt && { resetsAt }) };
}
