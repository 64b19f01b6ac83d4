import { toFailure } from "../errors.ts";
import { EventQueue } from "./event-queue.ts";
import type { TurnEvent } from "./events.ts";
import { stoppedEnding } from "./outcome.ts";
import { turnEnded } from "./steers.ts";
import type { Turn, TurnResult } from "./turn.ts";
import { NO_USAGE } from "./usage.ts";

export interface DeferredTurnContext<Output> {
  /** Aborts when the turn is interrupted. Give it to everything that waits, and to `thread.run`. */
  signal: AbortSignal;
  emit(event: TurnEvent): void;
  /** Makes `turn` the one that is steered, passes each event to `onEvent`, and returns its result. */
  follow(turn: Turn<Output>, onEvent?: (event: TurnEvent) => unknown): Promise<TurnResult<Output>>;
}

/**
 * A `Turn` for work that has steps of its own around the real turn, such as connecting or taking a
 * lock. The caller gets its handle at once, and whatever `body` throws becomes the result.
 */
export function deferredTurn<Output = undefined>(
  body: (context: DeferredTurnContext<Output>) => Promise<TurnResult<Output>>,
  callerSignal?: AbortSignal,
): Turn<Output> {
  const events = new EventQueue();
  const stop = new AbortController();
  const signal = callerSignal ? AbortSignal.any([stop.signal, callerSignal]) : stop.signal;
  const followed = Promise.withResolvers<void>();
  let inner: Turn<Output> | undefined;
  const emit = (event: TurnEvent): void => events.push(event);

  async function follow(
    turn: Turn<Output>,
    onEvent: (event: TurnEvent) => unknown = emit,
  ): Promise<TurnResult<Output>> {
    inner = turn;
    followed.resolve();
    try {
      // Our own queue does the reminding, since the body may know better what the turn waits on.
      for await (const event of turn)
        if (event.type !== "waiting" || event.forMs === undefined) await onEvent(event);
    } catch (error) {
      // The body is about to release what the turn depends on.
      await turn.interrupt();
      throw error;
    }
    return turn.result;
  }

  const result = body({ signal, emit, follow })
    .catch((error: unknown): TurnResult<Output> => {
      const facts = {
        text: "",
        usage: NO_USAGE,
        undelivered: [],
        threadId: undefined,
        turnId: undefined,
      };
      return {
        ...facts,
        ...(signal.aborted
          ? stoppedEnding(signal.reason)
          : { status: "failed", error: toFailure(error) }),
      };
    })
    .finally(() => {
      followed.resolve();
      events.end();
    });
  return {
    result,
    [Symbol.asyncIterator]: () => events[Symbol.asyncIterator](),
    async steer(input) {
      await followed.promise;
      if (!inner) throw turnEnded();
      return inner.steer(input);
    },
    async interrupt() {
      stop.abort();
      await result;
    },
  };
}
