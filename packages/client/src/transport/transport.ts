import { LIMITS } from "../budgets.ts";
import { CodexError } from "../errors.ts";

/** Carries whole JSON frames, as text, to one app-server. */
export interface Transport {
  send(frame: string): void;
  /** Resolves when nothing of the transport is left. Safe to repeat. */
  close(): Promise<void>;
}

export interface Receiver {
  frame(text: string): void;
  /** The transport failed or ended. Only the first call counts. */
  closed(reason: CodexError): void;
}

export type OpenTransport = (receiver: Receiver) => Transport;

export function frameTooLarge(): CodexError {
  const limit = `${LIMITS.frameLength / 1024 / 1024} MiB`;
  return new CodexError(
    "limit",
    `Codex sent a frame over the limit of ${limit}. Read long threads in pages.`,
  );
}
