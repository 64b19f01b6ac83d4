import { randomUUID } from "node:crypto";
import { addAbortListener } from "node:events";
import { CodexError } from "../errors.ts";
import type { TurnEvent } from "./events.ts";
import { TurnLog } from "./log.ts";
import { answerFormOf, type Prompt, withoutSecrets } from "./prompts.ts";
import type { Answered, LogEvent, Turn, TurnResult } from "./turn.ts";

export interface AskOptions<Answer> {
  /** Withdraws the prompt. */
  signal?: AbortSignal | undefined;
  /** The first answerer. Its own signal aborts if another answers sooner, or the prompt is withdrawn. */
  respond?: ((signal: AbortSignal) => Answer | Promise<Answer>) | undefined;
}

type Mask = <Data>(data: Data) => Data;

/** The key under which a `Turn` keeps its writing side, for a turn that follows it. */
const OPEN = Symbol("open");

interface OpenPrompt {
  prompt: Prompt;
  answer(answer: unknown): boolean;
  turnEnded(): void;
}

const NOT_A_TURN_EVENT = new Set(["request", "approval", "question", "answered", "result"]);

export function isTurnEvent(event: LogEvent<unknown>): event is TurnEvent {
  return !NOT_A_TURN_EVENT.has(event.type);
}

/** The writing side of a `Turn`: its log, its unanswered prompts and its result. */
export class OpenTurn<Output> {
  readonly id: string = randomUUID();
  readonly log: TurnLog<Output>;
  /** Hides known secrets in prompts, answers and the result. Other events arrive masked. */
  mask: Mask = (data) => data;
  readonly #prompts: Map<string, OpenPrompt> = new Map();
  readonly #result: PromiseWithResolvers<TurnResult<Output>> = Promise.withResolvers();
  /** Where the last `for await` that was left early had got to. One that reads to the end sets it back. */
  #resumeAfter: number = 0;

  constructor(onQuiet?: () => void) {
    this.log = new TurnLog(onQuiet);
  }

  /** What the caller is given. */
  handle({ steer, interrupt }: Pick<Turn, "steer" | "interrupt">): Turn<Output> {
    const turn: Turn<Output> = {
      id: this.id,
      result: this.#result.promise,
      entries: (options) => this.log.read(options),
      answer: (id, answer) => this.#answer(id, answer),
      steer,
      interrupt,
      [Symbol.asyncIterator]: () => this.#events(),
      [Symbol.asyncDispose]: interrupt,
    };
    return Object.assign(turn, { [OPEN]: () => this });
  }

  /** Masks what `turn` masks from now on. It returns the number of the last entry that a `for await` has taken from `turn`. */
  follow(turn: Turn<unknown>): number {
    if (!(OPEN in turn)) return 0;
    const followed = (turn[OPEN] as () => OpenTurn<unknown>)();
    this.mask = (data) => followed.mask(data);
    return followed.#resumeAfter;
  }

  /** Logs a prompt, and resolves with its first answer. Rejects if it is withdrawn, or `respond` throws. */
  ask<Answer>(prompt: Prompt, { signal, respond }: AskOptions<Answer>): Promise<Answer> {
    if (signal?.aborted) return Promise.reject(signal.reason);
    const id = randomUUID();
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const responder = new AbortController();
    const logOutcome = (outcome: Answered["outcome"], answer?: unknown): void => {
      if (!this.#prompts.delete(id)) return;
      const shown = answer !== undefined && { answer: this.mask(withoutSecrets(prompt, answer)) };
      this.log.append({ type: "answered", id, outcome, ...shown });
    };
    const accept = (answer: Answer): void => {
      logOutcome("answered", answer);
      resolve(answer);
    };
    const withdraw = (reason: unknown): void => {
      logOutcome("withdrawn");
      reject(reason);
      responder.abort(reason);
    };
    const open: OpenPrompt = {
      prompt,
      answer(answer) {
        accept(answer as Answer);
        responder.abort();
        return true;
      },
      // A sub-agent may outlive the turn, and its handler can then still answer it.
      turnEnded: () => (respond ? logOutcome("withdrawn") : withdraw(endedUnanswered())),
    };
    this.#prompts.set(id, open);
    this.log.append({ ...this.#masked(prompt), id });
    if (this.log.ended) open.turnEnded();
    const listener = signal && addAbortListener(signal, () => withdraw(signal.reason));
    if (respond) (async () => respond(responder.signal))().then(accept, withdraw);
    return promise.finally(() => listener?.[Symbol.dispose]());
  }

  /** Logs a prompt of another turn's, which `answer` passes on to it. */
  relay(prompt: Prompt & { id: string }, turn: Pick<Turn, "answer">): void {
    const { id } = prompt;
    this.#prompts.set(id, {
      prompt,
      answer: (answer) => turn.answer(id, answer),
      turnEnded: () => this.relayOutcome({ type: "answered", id, outcome: "withdrawn" }),
    });
    this.log.append(prompt);
  }

  relayOutcome(answered: Answered): void {
    if (this.#prompts.delete(answered.id)) this.log.append(answered);
  }

  end(result: TurnResult<Output>): void {
    for (const open of this.#prompts.values()) open.turnEnded();
    const error = result.error && { ...result.error, message: this.mask(result.error.message) };
    const masked = { ...(error && { error }), undelivered: this.mask(result.undelivered) };
    this.log.append({ type: "result", ...result, ...masked } as LogEvent<Output>);
    this.#result.resolve(result);
  }

  #answer(id: string, answer: unknown): boolean {
    const open = this.#prompts.get(id);
    if (!open) return false;
    const { expected, fits } = answerFormOf(open.prompt);
    if (!fits(answer))
      throw new CodexError(
        "invalid",
        `The answer to this ${open.prompt.type} must be ${expected}.`,
      );
    return open.answer(answer);
  }

  #masked(prompt: Prompt): Prompt {
    switch (prompt.type) {
      case "request":
        return { ...prompt, params: this.mask(prompt.params) } as Prompt;
      case "approval":
        return { type: "approval", approval: this.mask(prompt.approval) };
      case "question":
        return { type: "question", questions: this.mask(prompt.questions) };
    }
  }

  async *#events(): AsyncGenerator<TurnEvent, void> {
    let leftAt: number | undefined;
    try {
      for await (const { seq, event } of this.log.read({ after: this.#resumeAfter })) {
        leftAt = seq;
        if (isTurnEvent(event)) yield event;
      }
      leftAt = 0;
    } finally {
      if (leftAt !== undefined) this.#resumeAfter = leftAt;
    }
  }
}

function endedUnanswered(): CodexError {
  return new CodexError("not-found", "The turn ended before anyone answered.");
}
