import { toFailure } from "../errors.ts";
import type { Answers, Decision } from "./approval.ts";
import type { TurnEvent } from "./events.ts";
import { type AskOptions, isTurnEvent, OpenTurn } from "./open-turn.ts";
import { answerFormOf, type ApprovalPrompt, type QuestionPrompt } from "./prompts.ts";
import { turnEnded } from "./steers.ts";
import { stoppedEnding, type Turn, type TurnResult } from "./turn.ts";
import { NO_USAGE } from "./usage.ts";

export interface DeferredTurnContext<Output> {
  /** The `id` of the turn. */
  id: string;
  /** Aborts when the turn is interrupted. Give it to everything that waits, and to `thread.run`. */
  signal: AbortSignal;
  emit(event: TurnEvent): void;
  /**
   * Makes `turn` the one that is steered, passes each event to `onEvent`, and returns its result.
   * Its approvals and questions become this turn's too, but Codex's raw requests do not.
   */
  follow(turn: Turn<Output>, onEvent?: (event: TurnEvent) => unknown): Promise<TurnResult<Output>>;
  /**
   * Logs an approval or a question, and resolves with the first answer, from `respond` or from
   * `turn.answer`. Anything but a decision from `respond` denies. Rejects if `respond` throws, or if
   * a signal withdraws the prompt first: the one given, or the turn's own.
   */
  ask: {
    (prompt: ApprovalPrompt, options?: AskOptions<Decision | undefined>): Promise<Decision>;
    (
      prompt: QuestionPrompt,
      options?: AskOptions<Answers | undefined>,
    ): Promise<Answers | undefined>;
  };
}

/**
 * A `Turn` for work that has steps of its own around the real turn, such as connecting or taking a
 * lock. The caller gets its handle at once, and whatever `body` throws becomes the result.
 */
export function deferredTurn<Output = undefined>(
  body: (context: DeferredTurnContext<Output>) => Promise<TurnResult<Output>>,
  callerSignal?: AbortSignal,
): Turn<Output> {
  const open = new OpenTurn<Output>();
  const stop = new AbortController();
  const signal = callerSignal ? AbortSignal.any([stop.signal, callerSignal]) : stop.signal;
  const followed = Promise.withResolvers<void>();
  let inner: Turn<Output> | undefined;
  const emit = (event: TurnEvent): void => open.log.append(event);

  async function follow(
    turn: Turn<Output>,
    onEvent: (event: TurnEvent) => unknown = emit,
  ): Promise<TurnResult<Output>> {
    inner = turn;
    const lastRead = open.follow(turn);
    followed.resolve();
    try {
      for await (const { seq, event } of turn.entries()) {
        // Our own log does the reminding, since the body may know better what the turn waits on.
        if (event.type === "waiting" && event.forMs !== undefined) continue;
        if (isTurnEvent(event)) {
          if (seq > lastRead) await onEvent(event);
        } else if (event.type === "approval" || event.type === "question") open.relay(event, turn);
        else if (event.type === "answered") open.relayOutcome(event);
      }
    } catch (error) {
      // The body is about to release what the turn depends on.
      await turn.interrupt();
      throw error;
    }
    return turn.result;
  }

  function ask(
    prompt: ApprovalPrompt | QuestionPrompt,
    { signal: given, respond }: AskOptions<unknown> = {},
  ): Promise<unknown> {
    const respondOrDeny = async (own: AbortSignal): Promise<unknown> => {
      const answer = await respond?.(own);
      return prompt.type === "approval" && !answerFormOf(prompt).fits(answer) ? "deny" : answer;
    };
    return open.ask(prompt, {
      signal: given ? AbortSignal.any([given, signal]) : signal,
      respond: respond && respondOrDeny,
    });
  }

  const context = { id: open.id, signal, emit, follow, ask } as DeferredTurnContext<Output>;
  const ended = body(context)
    .catch((error: unknown): TurnResult<Output> => ({
      text: "",
      usage: NO_USAGE,
      undelivered: [],
      threadId: undefined,
      turnId: undefined,
      ...(signal.aborted
        ? stoppedEnding(signal.reason)
        : { status: "failed", error: toFailure(error) }),
    }))
    .then((result) => {
      followed.resolve();
      open.end(result);
    });
  return open.handle({
    async steer(input) {
      await followed.promise;
      if (!inner) throw turnEnded();
      return inner.steer(input);
    },
    async interrupt() {
      if (!open.log.ended) stop.abort();
      await ended;
    },
  });
}
