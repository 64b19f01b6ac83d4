import { inspect } from "node:util";

export type ErrorKind =
  | "auth"
  | "quota"
  | "overloaded"
  | "context"
  | "model"
  | "connection"
  | "version"
  | "unsupported"
  | "busy"
  | "not-found"
  | "policy"
  | "timeout"
  | "limit"
  | "invalid"
  | "internal";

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

interface Details {
  cause?: unknown;
  code?: number;
  data?: unknown;
  stderr?: string | undefined;
  lost?: boolean;
}

export class CodexError extends Error implements Failure {
  override readonly name: string = "CodexError";
  readonly kind: ErrorKind;
  /** The JSON-RPC error's code and data, if the server sent one. */
  readonly code: number | undefined;
  readonly data: unknown;
  /** The end of what the server wrote to stderr, if it died. */
  readonly stderr: string | undefined;
  /** A connection that had been made has ended or dropped. A new one may well work. */
  readonly lost: boolean;

  constructor(
    kind: ErrorKind,
    message: string,
    { code, data, stderr, lost = false, ...options }: Details = {},
  ) {
    super(message, options);
    this.kind = kind;
    this.code = code;
    this.data = data;
    this.stderr = stderr;
    this.lost = lost;
  }
}

export function isLost(error: unknown): error is CodexError {
  return error instanceof CodexError && error.lost;
}

export function messageOf(error: unknown): string {
  const { message } = Object(error) as { message?: unknown };
  if (typeof message === "string") return message;
  return typeof error === "string" ? error : inspect(error, { breakLength: Infinity });
}

/** Anything thrown, as a `Failure`. What is not a `CodexError` counts as `internal`. */
export function toFailure(error: unknown): Failure {
  return { kind: error instanceof CodexError ? error.kind : "internal", message: messageOf(error) };
}
