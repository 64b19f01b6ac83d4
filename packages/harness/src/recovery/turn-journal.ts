import { randomUUID } from "node:crypto";
import { messageOf, type ToolCall, type TurnEvent, type TurnResult } from "@codex-harness/client";
import type { Journal } from "@codex-harness/sessions";
import { hasEnded, shortenInput } from "@codex-harness/transcript-mirror";
import { describeStarted } from "./started-calls.ts";

/** Later releases must read these. */
export type JournalEntry =
  | { type: "turn"; threadId: string; clientMessageId: string }
  | { type: "call"; call: ToolCall; subAgent?: string | undefined }
  /** What became of the turn, found out by work that had nobody to tell. */
  | { type: "account"; message: string; lasting: boolean };

/**
 * Notes a turn before it is sent, and each tool call as it starts. Codex stores a call only once it
 * has ended, so after a crash this is the one record of what was under way.
 */
export class TurnJournal {
  readonly #journal: Journal<JournalEntry>;
  readonly #warn: (message: string) => void;
  readonly #calls: ToolCall[] = [];
  #state: "unused" | "open" | "broken" = "unused";

  constructor(journal: Journal<JournalEntry>, warn: (message: string) => void) {
    this.#journal = journal;
    this.#warn = warn;
  }

  /** Returns the id to send the turn's message with. */
  begin(threadId: string): string {
    const clientMessageId = randomUUID();
    this.#state = "open";
    this.#write(() => this.#journal.add({ type: "turn", threadId, clientMessageId }));
    return clientMessageId;
  }

  /** Takes events as the host is shown them, so redacted. */
  see(event: TurnEvent): void {
    if (event.type !== "tool" || event.phase !== "start") return;
    const { type: _, phase: _phase, subAgent, ...whole } = event;
    const call = { ...whole, input: shortenInput(whole.input) } as ToolCall;
    this.#calls.push(call);
    this.#write(() => this.#journal.add({ type: "call", call, subAgent }));
  }

  /** A turn that Codex may still be running stays noted, for the session's next work to look into. */
  end(result: TurnResult): TurnResult {
    if (this.#state !== "unused" && hasEnded(result)) this.#attempt(() => this.#journal.clear());
    if (result.status !== "failed" || !result.error.reached) return result;
    const { reached, message } = result.error;
    const fate =
      reached === "nothing" ? "The message never reached the model." : describeStarted(this.#calls);
    const doubt = reached === "unknown" ? " Codex could not say whether it did more." : "";
    return { ...result, error: { ...result.error, message: `${message}\n${fate}${doubt}` } };
  }

  #write(change: () => void): void {
    if (this.#state === "open") this.#attempt(change);
  }

  // Bookkeeping never costs a turn.
  #attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      if (this.#state === "open")
        this.#warn(`This turn could not be noted in case of a crash: ${messageOf(error)}`);
      this.#state = "broken";
    }
  }
}
