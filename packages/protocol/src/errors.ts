// The error class is here, under every other package, so that a program has only one of it.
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

interface Details {
  cause?: unknown;
  code?: number;
  data?: unknown;
  stderr?: string | undefined;
  lost?: boolean;
}

export class CodexError extends Error {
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

export function messageOf(error: unknown): string {
  const { message } = Object(error) as { message?: unknown };
  if (typeof message === "string") return message;
  return typeof error === "string" ? error : inspect(error, { breakLength: Infinity });
}
