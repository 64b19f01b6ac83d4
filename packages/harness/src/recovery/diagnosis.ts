import type { TurnEvent, TurnResult } from "@codex-harness/client";
import type { TranscriptRecord, TranscriptSink } from "@codex-harness/transcript-mirror";
import type { TurnRequest } from "../host/host.ts";
import type { ThreadBinding, ThreadDetails } from "../session/details.ts";
import type { Job } from "../session/job.ts";
import { type Cure, cureAfter, cureAtCompaction, healthAfter, timesSeen } from "./cure.ts";
import { TrialMove } from "./trial-move.ts";
import { TurnProgress } from "./turn-progress.ts";

interface Circumstances {
  model: string;
  /** The session's binding before this attempt's thread was loaded. */
  binding: ThreadBinding | undefined;
  transcript: TranscriptSink | undefined;
  /** Set if this attempt is already the second. A turn gets no third thread. */
  trial: TrialMove | undefined;
}

/** Watches one attempt at a turn, and finds out whether its thread is to blame if it fails. */
export class Diagnosis {
  readonly #job: Job<TurnRequest>;
  readonly #circumstances: Circumstances;
  readonly #detailsAtStart: ThreadDetails;
  readonly #progress: TurnProgress = new TurnProgress();
  #earlyCure: Cure | undefined;

  constructor(job: Job<TurnRequest>, circumstances: Circumstances) {
    this.#job = job;
    this.#circumstances = circumstances;
    this.#detailsAtStart = job.session.details;
  }

  see(event: TurnEvent): void {
    this.#progress.see(event);
    if (this.#progress.answered) this.#circumstances.trial?.accept();
  }

  /** True if Codex has begun by having a model that is failing compact the thread. Stop the attempt then. */
  isBoundToFail({ type }: TurnEvent): boolean {
    const { model, trial } = this.#circumstances;
    if (type !== "compaction" || this.#progress.hasPrompt || trial) return false;
    this.#earlyCure ??= cureAtCompaction(model, this.#detailsAtStart);
    return this.#earlyCure !== undefined;
  }

  /** Stores what the attempt showed of the thread and the model, and returns the move that may cure it. */
  conclude(result: TurnResult, records: TranscriptRecord[]): TrialMove | undefined {
    const { session, request } = this.#job;
    const { model, transcript, trial } = this.#circumstances;
    const { status, error } = result;
    const progress = this.#progress;
    const before = this.#detailsAtStart;
    const facts = { result, progress, model };
    if (error?.kind === "model" && !error.refusedItem && !progress.compacting) this.#forgetModel();
    session.updateInBackground(healthAfter(facts, session.details));

    const cure = status === "interrupted" ? this.#earlyCure : cureAfter(facts, before);
    if (!cure || trial || !session.binding) return undefined;
    // An ephemeral thread with no mirror is the only copy, so one failure is not enough to give it up.
    const isOnlyCopy = before.ephemeral && !transcript;
    if (isOnlyCopy && !(error && timesSeen(error, progress, before) > 0)) return undefined;
    const { input } = request;
    const move = new TrialMove(cure, {
      input,
      result,
      progress,
      records,
      binding: session.binding,
    });
    // A new thread with the same history and the same message would fail in the same way.
    const hadHistory = !before.unused || before.wasGivenHistory;
    if (!hadHistory && !move.changesTheMessage) return undefined;
    // The failure counts only if its cure fails too, and undoing the move stores that. Otherwise a
    // crash or a Stop before the second attempt would make the next cure leave out more than it must.
    session.updateInBackground({ repeatedFailure: before.repeatedFailure });
    return move;
  }

  /** Goes back to the model that the session had before, since the provider does not have this one. */
  #forgetModel(): void {
    const { session } = this.#job;
    // Only loading the thread finds out the default model again.
    if (session.loaded && session.details.model === undefined) session.loaded.loadedWith = "";
    const model = this.#circumstances.binding?.details.model;
    session.updateInBackground({ model, defaultModel: undefined });
  }
}
