import { CodexError, deferredTurn, type Input, messageOf, type Turn } from "@codex-harness/client";
import { LIMITS } from "../settings/budgets.ts";
import {
  type Effect,
  type InboxInput,
  idle,
  type QueueMode,
  type Steering,
  step,
} from "./machine.ts";

interface Message {
  order: number;
  input: Input;
}

export interface InboxOptions {
  /** Starts a turn for these messages, usually by `harness.run`, and shows it to the user. */
  run(input: Input): Turn;
  /** By default `steer`. */
  mode?: QueueMode | undefined;
  /** How long after a message to wait for more, before steering with them all. */
  quietMs?: number | undefined;
}

/** Takes one session's messages at any time, and gets each to the model once, in order. */
export class Inbox {
  readonly #options: InboxOptions;
  #state: Steering<Message>;
  #sent: number = 0;
  #turn: Turn | undefined;
  #quietTimer: NodeJS.Timeout | undefined;
  readonly #handedBack: Message[] = [];
  readonly #waiters: (() => void)[] = [];

  constructor(options: InboxOptions) {
    this.#options = options;
    this.#state = idle(options.mode ?? "steer");
  }

  /** Throws a `CodexError` of the kind `limit` if too many messages are waiting. */
  send(input: Input): void {
    if (this.#state.waiting.length >= LIMITS.queuedMessages) {
      throw new CodexError(
        "limit",
        `${LIMITS.queuedMessages} messages are waiting already, so this one was not taken. Let some run first.`,
      );
    }
    this.#feed({ type: "message", message: { order: this.#sent++, input } });
  }

  /** Stops the turn, and resolves with the messages that had not reached the model, in order. They are not run. */
  async stop(): Promise<Input[]> {
    const stopped = this.#turn;
    this.#feed({ type: "stop" });
    await stopped?.result;
    await this.#until(() => !this.#state.steer?.stopped);
    return this.#handedBack
      .splice(0)
      .toSorted((a, b) => a.order - b.order)
      .map(({ input }) => input);
  }

  /** Resolves when no turn runs and no message waits. */
  idle(): Promise<void> {
    return this.#until(() => this.#state.turn === "none" && !this.#state.steer);
  }

  async #until(condition: () => boolean): Promise<void> {
    while (!condition()) await new Promise<void>((resolve) => this.#waiters.push(resolve));
  }

  #feed(input: InboxInput<Message>): void {
    const [state, effects] = step(this.#state, input);
    this.#state = state;
    if (state.waiting.length === 0) clearTimeout(this.#quietTimer);
    for (const effect of effects) this.#perform(effect);
    for (const wake of this.#waiters.splice(0)) wake();
  }

  #perform(effect: Effect<Message>): void {
    const input = "messages" in effect ? effect.messages.flatMap((message) => message.input) : [];
    switch (effect.type) {
      case "run":
        this.#turn = startSafely(() => this.#options.run(input));
        return void this.#turn.result.then(() => this.#feed({ type: "turnEnded" }));
      case "steer":
        return void this.#turn
          ?.steer(input)
          .then(
            ({ delivered }) => delivered,
            () => false,
          )
          .then((delivered) => this.#feed({ type: "steerSettled", delivered }));
      case "awaitQuiet":
        clearTimeout(this.#quietTimer);
        this.#quietTimer = setTimeout(() => this.#feed({ type: "quiet" }), this.#options.quietMs);
        return;
      case "interrupt":
        return void this.#turn?.interrupt();
      case "handBack":
        this.#handedBack.push(...effect.messages);
    }
  }
}

/** A `run` that throws must not leave the inbox waiting for a turn that never began. */
function startSafely(run: () => Turn): Turn {
  try {
    return run();
  } catch (error) {
    process.emitWarning(`A turn could not be started: ${messageOf(error)}`);
    return deferredTurn(() => Promise.reject(error));
  }
}
