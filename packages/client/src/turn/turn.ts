import type { Failure } from "../errors.ts";
import type { TurnEvent, Usage } from "./events.ts";
import type { Input } from "./input.ts";
import type { Prompt } from "./prompts.ts";

export type Ending =
  | { status: "completed"; error?: undefined }
  | { status: "interrupted"; error?: Failure }
  | { status: "failed"; error: Failure };

export type TurnResult<Output = undefined> = {
  /**
   * The final answer, or "" if there was none. Never commentary, or a sub-agent's words. Several
   * that follow the same input are joined by a blank line, unless the turn has an output schema.
   */
  text: string;
  usage: Usage;
  /** Steers that were accepted but never reached the model. Run them as the next turn. */
  undelivered: Input[];
  /** Absent if the turn failed before it had a thread. */
  threadId: string | undefined;
  /** Absent if Codex never accepted the turn. */
  turnId: string | undefined;
} & (
  | (Extract<Ending, { status: "completed" }> & { output: Output })
  | (Exclude<Ending, { status: "completed" }> & { output?: undefined })
);

/** The end of the prompt with this `id`. `answer` leaves out whatever may be secret. */
export interface Answered {
  type: "answered";
  id: string;
  outcome: "answered" | "withdrawn";
  answer?: unknown;
}

/** All that a turn's log holds: its events, what it asks a person and, last, its result. */
export type LogEvent<Output = undefined> =
  | TurnEvent
  | (Prompt & { id: string })
  | Answered
  | ({ type: "result" } & TurnResult<Output>);

export interface Entry<Output = undefined> {
  /** Counts from 1 in each turn. */
  seq: number;
  /** Milliseconds since the epoch. */
  time: number;
  event: LogEvent<Output>;
}

export interface ReadOptions {
  /** The `seq` of the last entry that the reader has had. By default it starts from the first. */
  after?: number | undefined;
  /** Stops the reading, which then throws the signal's reason. The turn goes on. */
  signal?: AbortSignal | undefined;
}

/**
 * A numbered log that ends in a result, for any number of readers. Disposing it interrupts it.
 *
 * `for await` gives its events from the start, or from where an earlier such loop was left. A reader
 * that is more than 16 MiB behind gets a `notice` in place of older tool output and progress.
 */
export interface Turn<Output = undefined> extends AsyncIterable<TurnEvent>, AsyncDisposable {
  /** Our own id, known from the first moment. The turn may span several of Codex's. */
  readonly id: string;
  /** Always resolves, whether or not anyone reads the events. */
  readonly result: Promise<TurnResult<Output>>;
  /** The whole log, with the prompts, their answers and the result. Each call has its own place in it. */
  entries(options?: ReadOptions): AsyncIterable<Entry<Output>>;
  /**
   * Answers the `request`, `approval` or `question` with this id. False if it has been answered or
   * withdrawn, or is unknown. Throws `invalid`, and the prompt stays open, if the answer does not fit it.
   */
  answer(id: string, answer: unknown): boolean;
  /**
   * Adds input to the running turn. Resolves once Codex has queued it, and rejects if the turn
   * cannot take it. `delivered` is then false if it never reached the model, and is safe to send
   * again. If Codex cannot say, it is true, and the turn has a notice.
   */
  steer(input: Input): Promise<{ delivered: Promise<boolean> }>;
  /** Stops the turn, its commands and its sub-agents. Resolves when the turn has ended. */
  interrupt(): Promise<void>;
}

/** How a turn that its caller stopped ends. A deadline is named, so it is not taken for a fault. */
export function stoppedEnding(reason: unknown): Extract<Ending, { status: "interrupted" }> {
  return reason instanceof Error && reason.name === "TimeoutError"
    ? {
        status: "interrupted",
        error: { kind: "timeout", message: "The caller's deadline passed before the turn ended." },
      }
    : { status: "interrupted" };
}
