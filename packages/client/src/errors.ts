import { CodexError, type ErrorKind, messageOf } from "@codex-harness/protocol";

export { CodexError, type ErrorKind, messageOf };

/**
 * How far a turn had got when its connection was lost. `nothing`: the model never had the message, so
 * it is safe to send again. `model`: no tool was seen to start. `tools`: some had started.
 * `unknown`: Codex could not say, and a remote server may still be running the turn.
 */
export type Reached = "nothing" | "model" | "tools" | "unknown";

/** A failure as plain data. Branch on `kind`; `message` is for people. */
export interface Failure {
  kind: ErrorKind;
  message: string;
  /** For `quota`, when the limit lifts, in milliseconds since the epoch, if Codex said. */
  resetsAt?: number;
  /**
   * Set on a `connection` or `timeout` failure if it was the model's provider that could not be
   * reached or sent nothing. Codex itself is well, and the turn has ended there.
   */
  source?: "provider";
  /** For a turn that lost its app-server, how far it had got. */
  reached?: Reached;
  /**
   * Set if the provider may have refused something that is in the thread, and would then refuse
   * every later turn too: content encrypted for another account, an attachment, or it did not say.
   */
  refusedItem?: "encrypted" | "attachment" | "unknown";
}

export function isLost(error: unknown): error is CodexError {
  return error instanceof CodexError && error.lost;
}

/** Anything thrown, as a `Failure`. What is not a `CodexError` counts as `internal`. */
export function toFailure(error: unknown): Failure {
  return { kind: error instanceof CodexError ? error.kind : "internal", message: messageOf(error) };
}
