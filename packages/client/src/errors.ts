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

/** A failure as plain data. Branch on `kind`; `message` is for people. */
export interface Failure {
  kind: ErrorKind;
  message: string;
  /** For `quota`, when the limit lifts, in milliseconds since the epoch, if Codex said. */
  resetsAt?: number;
}

interface Details {
  cause?: unknown;
  code?: number;
  data?: unknown;
  stderr?: string;
}

export class CodexError extends Error implements Failure {
  override readonly name: string = "CodexError";
  readonly kind: ErrorKind;
  /** The JSON-RPC error's code and data, if the server sent one. */
  readonly code: number | undefined;
  readonly data: unknown;
  /** The end of what the server wrote to stderr, if it died. */
  readonly stderr: string | undefined;

  constructor(kind: ErrorKind, message: string, { code, data, stderr, ...options }: Details = {}) {
    super(message, options);
    this.kind = kind;
    this.code = code;
    this.data = data;
    this.stderr = stderr;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything thrown, as a `Failure`. What is not a `CodexError` counts as `internal`. */
export function toFailure(error: unknown): Failure {
  return { kind: error instanceof CodexError ? error.kind : "internal", message: messageOf(error) };
}
