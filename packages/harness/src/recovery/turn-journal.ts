import { randomUUID } from "node:crypto";
import { messageOf, type ToolCall, type TurnEvent, type TurnResult } from "@codex-harness/client";
import type { Journal } from "@codex-harness/sessions";
import { hasEnded, shortenInput } from "@codex-harness/transcript-mirror";
import type { Job } from "../session/job.ts";
import { describeStarted } from "./started-calls.ts";

/** Later releases must read these. */
export type JournalEntry =
  | { type: "turn"; threadId: string; clientMessageId: string }
  | { type: "call"; call: ToolCall; subAgent?: string | undefined }
  /** What became of the turn, found out by a job that had nobody to tell. */
  | { type: "account"; message: string; lasting: boolean };

/**
 * Records a turn before it is sent, and each tool call as it starts. Codex stores a call only once it
 * has ended, so after a crash this is the one record of what was under way.
 */
export class TurnJournal {
  readonly #job: Job;
  /** Absent for an ephemeral thread, whose calls must stay off the disk. */
  readonly #journal: Journal<JournalEntry> | undefined;
  readonly #calls: ToolCall[] = [];
  #hasFailed: boolean = false;

  constructor(job: Job, { ephemeral }: { ephemeral: boolean | undefined }) {
    this.#job = job;
    this.#journal = ephemeral ? undefined : job.session.lease.journal();
  }

  /** Resolves with the id to send the turn's message with. */
  async begin(threadId: string): Promise<string> {
    const clientMessageId = randomUUID();
    await this.#add({ type: "turn", threadId, clientMessageId });
    return clientMessageId;
  }

  see(event: TurnEvent): void {
    if (event.type !== "tool" || event.phase !== "start") return;
    const { type: _, phase: _phase, subAgent, ...whole } = event;
    const call = { ...whole, input: shortenInput(whole.input) } as ToolCall;
    this.#calls.push(call);
    void this.#add({ type: "call", call, subAgent });
  }

  /**
   * Resolves with the result, whose error says what had started if the connection was lost. A turn
   * that Codex may still be running stays in the journal, for the session's next job to look into.
   */
  async end(result: TurnResult): Promise<TurnResult> {
    if (hasEnded(result)) await this.#journal?.clear().catch(this.#reportFailure);
    if (result.status !== "failed" || !result.error.reached) return result;
    const { reached, message } = result.error;
    const fate =
      reached === "nothing" ? "The message never reached the model." : describeStarted(this.#calls);
    const doubt = reached === "unknown" ? " Codex could not say whether it did more." : "";
    return { ...result, error: { ...result.error, message: `${message}\n${fate}${doubt}` } };
  }

  async #add(entry: JournalEntry): Promise<void> {
    if (!this.#hasFailed) await this.#journal?.add(entry).catch(this.#reportFailure);
  }

  // Bookkeeping never costs a turn. A lost lease stops the turn, which then says so itself.
  readonly #reportFailure = (error: unknown): void => {
    if (this.#hasFailed || this.#job.session.lease.lost.aborted) return;
    this.#hasFailed = true;
    this.#job.lastingNotice(`This turn could not be noted in case of a crash: ${messageOf(error)}`);
  };
}
