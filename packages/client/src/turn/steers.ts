import { randomUUID } from "node:crypto";
import { CodexError, isLost } from "../errors.ts";
import type { Input } from "./input.ts";

/** These stand for the client id of a message that only the thread's file has, where it has no id. */
export const UNLISTED = { prompt: "unlisted-prompt", steer: "unlisted-steer" } as const;

interface Steer {
  input: Input;
  queued: boolean;
  settle(delivered: boolean): void;
}

export const STEER_IN_DOUBT =
  "Codex could not say whether the model read what was sent during this turn. It has not been sent again.";

export function turnEnded(): CodexError {
  return new CodexError(
    "not-found",
    "The turn has ended, so it cannot be steered. Run the input as a new turn.",
  );
}

/**
 * A turn's steers that have not reached the model yet. Codex's reply means only "queued", and an
 * interrupt drops the queue. The proof of delivery is a `userMessage` item with our id.
 */
export class Steers {
  readonly #pending: Map<string, Steer> = new Map();
  /** New steers wait for this, so that Codex has all of them in order. */
  resending: Promise<void> | undefined;

  async send(
    input: Input,
    request: (clientId: string) => Promise<unknown>,
  ): Promise<{ delivered: Promise<boolean> }> {
    const clientId = randomUUID();
    const { promise: delivered, resolve: settle } = Promise.withResolvers<boolean>();
    const steer = { input, queued: false, settle };
    this.#pending.set(clientId, steer);
    try {
      await request(clientId);
    } catch (error) {
      // With no reply, Codex may have it all the same. Its echo will show whether it does.
      if (!isLost(error) && !(error instanceof CodexError && error.kind === "timeout")) {
        this.#pending.delete(clientId);
        throw error;
      }
    }
    if (!this.#pending.has(clientId) && !(await delivered)) throw turnEnded();
    steer.queued = true;
    return { delivered };
  }

  /** Queues again the steers that an interrupt dropped. One that is refused stays undelivered. */
  resend(request: (input: Input, clientId: string) => Promise<unknown>): void {
    const inOrder = async (): Promise<void> => {
      for (const [clientId, { input, queued }] of this.#pending)
        if (queued) await request(input, clientId).catch(() => {});
    };
    this.resending = inOrder().finally(() => (this.resending = undefined));
  }

  get pending(): boolean {
    return this.#pending.size > 0;
  }

  echoed(echoedId: string): void {
    // Codex reads steers in order, so an unlisted one is the oldest that is still waiting.
    const [clientId = ""] = echoedId === UNLISTED.steer ? this.#pending.keys() : [echoedId];
    this.#pending.get(clientId)?.settle(true);
    this.#pending.delete(clientId);
  }

  /** For a turn that may have read the rest unseen. Handed back, they could run twice. */
  presumeRead(): void {
    for (const clientId of this.#pending.keys()) this.echoed(clientId);
  }

  /** Gives up on the rest, and returns those whose senders were told that they were queued. */
  abandon(): Input[] {
    const steers = [...this.#pending.values()];
    this.#pending.clear();
    for (const steer of steers) steer.settle(false);
    return steers.filter(({ queued }) => queued).map(({ input }) => input);
  }
}
