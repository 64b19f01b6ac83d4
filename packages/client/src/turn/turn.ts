import type { StandardSchema, Tool } from "@codex-harness/host-tools";
import type { AdditionalContextEntry } from "@codex-harness/protocol";
import type { Handlers } from "../connection/handlers.ts";
import type { Failure } from "../errors.ts";
import type { Lease } from "../pool.ts";
import type { TurnSettings } from "../thread/options.ts";
import type { TurnEvent, Usage } from "./events.ts";
import type { Input } from "./input.ts";

export interface RunOptions<Output = undefined> extends TurnSettings {
  /** Interrupts the turn. If it is an `AbortSignal.timeout`, the result has a `timeout` error. */
  signal?: AbortSignal | undefined;
  /** Makes the answer JSON of this shape, parsed and checked into the result's `output`. */
  output?: StandardSchema<Output> | undefined;
  /** In place of `output`, a JSON Schema. The result's `text` has its shape, and is not checked. */
  outputSchema?: object | undefined;
  /** For this turn, the code behind the thread's tools. One left out is refused when called. */
  tools?: readonly Tool[] | undefined;
  handlers?: Handlers | undefined;
  /** Keeps the turn open until its sub-agents have ended. Otherwise they may outlive it. */
  waitForSubAgents?: boolean | undefined;
  /** Codex adds an entry to the conversation whenever its value differs from the last one sent. */
  additionalContext?: Record<string, AdditionalContextEntry> | undefined;
  /** Stored with the user's message, as its `clientId`. */
  clientMessageId?: string | undefined;
  /** Lends a new connection if this one is lost, on which to ask Codex what became of the turn. */
  reconnect?: ((signal: AbortSignal) => Promise<Lease>) | undefined;
}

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

/** A stream of events, for one reader at a time, that ends in a result. */
export interface Turn<Output = undefined> extends AsyncIterable<TurnEvent> {
  /** Always resolves, whether or not anyone reads the events. */
  readonly result: Promise<TurnResult<Output>>;
  /**
   * Adds input to the running turn. Resolves once Codex has queued it, and rejects if the turn
   * cannot take it. `delivered` is then false if it never reached the model, and is safe to send
   * again. If Codex cannot say, it is true, and the turn has a notice.
   */
  steer(input: Input): Promise<{ delivered: Promise<boolean> }>;
  /** Stops the turn, its commands and its sub-agents. Resolves when the turn has ended. */
  interrupt(): Promise<void>;
}
