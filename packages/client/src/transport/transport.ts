import { inMiB, LIMITS } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import type { Strays } from "./process-tree.ts";

/** Carries whole JSON frames, as text, to one app-server. */
export interface Transport {
  send(frame: string): void;
  /** Grows with every byte from the server, even in the middle of a frame. */
  bytesReceived(): number;
  /** Only for a server that we spawned. */
  killStrays?(strays: Strays): Promise<void> | undefined;
  /** Resolves when nothing of the transport is left. Safe to repeat. `force` does not wait for the server to agree. */
  close(force?: boolean): Promise<void>;
}

export interface Receiver {
  frame(text: string): void;
  /** The transport failed or ended. Only the first call counts. */
  closed(reason: CodexError): void;
}

export type OpenTransport = (receiver: Receiver) => Transport;

export function frameTooLarge(): CodexError {
  return new CodexError(
    "limit",
    `Codex sent a frame over the limit of ${inMiB(LIMITS.frameLength)}. Read long threads in pages.`,
  );
}
