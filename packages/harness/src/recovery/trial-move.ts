import type { Input, InputPart, TurnResult } from "@codex-harness/client";
import { discardThread } from "@codex-harness/supervision";
import type {
  Attachment,
  Past,
  SessionMirror,
  TranscriptRecord,
} from "@codex-harness/transcript-mirror";
import type { ThreadBinding } from "../session/details.ts";
import type { Job } from "../session/job.ts";
import { type Session, withChanges } from "../session/session.ts";
import type { Cure } from "./cure.ts";
import type { TurnProgress } from "./turn-progress.ts";

const GO_ON =
  "Your turn was cut short by a fault, and goes on now. The calls above have already been made: do not repeat them. Carry on with the user's last message.";
const DROPPED =
  "The provider refused what was attached to this message, so it is left out. The user has been told.";

interface FailedAttempt {
  input: Input;
  result: TurnResult;
  progress: TurnProgress;
  binding: ThreadBinding;
  /** What it added to the conversation. */
  records: readonly TranscriptRecord[];
}

/**
 * A turn's second attempt, on a new thread. Nobody can be sure that the old thread was at fault, so the
 * move stands only once the model answers. If it fails as well, the session has its old thread back,
 * and neither the mirror nor the user hears of a move.
 */
export class TrialMove {
  readonly cure: Cure;
  /** False if the first attempt had effects. The new thread is then given them, and the model goes on from there. */
  readonly startsOver: boolean;
  /** What the first attempt did, if the turn goes on from there. No mirror is relied on to have it all. */
  readonly turnSoFar: readonly TranscriptRecord[];
  /** What the second attempt sends. */
  readonly input: InputPart[];
  readonly remark: string | undefined;
  readonly dropped: Attachment[];
  /** Whether the second attempt sends something other than the first did. */
  readonly changesTheMessage: boolean;
  #oldBinding: ThreadBinding;
  readonly #firstTurnId: string | undefined;
  #phase: "pending" | "trying" | "accepted" | "failed" = "pending";
  #announcement: string | undefined;
  #onAccept: (() => void) | undefined;

  constructor(cure: Cure, { input, result, progress, binding, records }: FailedAttempt) {
    const parts = progress.acted ? [] : [input].flat();
    // A compaction's request does not hold the turn's own message.
    const suspected = cure.dropAttachments && !progress.answered && !progress.compacting;
    const refused = suspected ? parts.filter(isAttachment) : [];
    this.cure = cure;
    this.startsOver = !progress.acted;
    this.turnSoFar = progress.acted ? records : [];
    this.input = parts.filter((part) => !refused.includes(part));
    this.remark = progress.acted ? GO_ON : refused.length > 0 ? DROPPED : undefined;
    this.dropped = refused.length > 0 ? progress.attachments : [];
    this.changesTheMessage = progress.acted || refused.length > 0;
    this.#oldBinding = binding;
    this.#firstTurnId = result.turnId;
  }

  /** Whether the session has yet to be moved. */
  get pending(): boolean {
    return this.#phase === "pending";
  }

  withoutFirstAttempt(before: Past): Past {
    const { abandonedTurnIds = [] } = before;
    const abandoned = this.#abandonedTurnId;
    return abandoned ? { ...before, abandonedTurnIds: [...abandonedTurnIds, abandoned] } : before;
  }

  announceLater(message: string): void {
    this.#announcement = message;
  }

  /** Call once the new thread is ready. */
  begin(mirror: SessionMirror, notice: (message: string) => void): void {
    this.#phase = "trying";
    mirror.hold();
    this.#onAccept = () => {
      mirror.release(this.#abandonedTurnId);
      if (this.#announcement) notice(this.#announcement);
    };
  }

  accept(): void {
    if (this.#phase !== "trying") return;
    this.#phase = "accepted";
    this.#onAccept?.();
  }

  /** Takes the second attempt's result. */
  settle({ status, error }: TurnResult, session: Session): void {
    // An attempt that lost its server says nothing of the cure.
    if (this.#phase !== "trying" || status === "completed" || error?.reached) return this.accept();
    const { details } = this.#oldBinding;
    const { repeatedFailure: counted } = details;
    const uncounted = counted && { ...counted, count: counted.count - 1 };
    if (details.ephemeral) {
      // Codex forgot the old thread as soon as it was closed. This attempt is about to be counted.
      session.updateInBackground({ repeatedFailure: uncounted });
      return this.accept();
    }
    // An attempt that was stopped, or met an outage, has not shown that more must be left out.
    if (!error?.refusedItem && error?.kind !== "context")
      this.#oldBinding = withChanges(this.#oldBinding, { repeatedFailure: uncounted });
    this.#phase = "failed";
  }

  /** Resolves with the ids that the turn's result should have, if the move was undone. */
  async undoIfFailed({
    services,
    session,
  }: Job): Promise<Pick<TurnResult, "threadId" | "turnId"> | undefined> {
    if (this.#phase !== "failed" || session.lease.lost.aborted) return undefined;
    const tried = session.loaded;
    await session.bind(this.#oldBinding);
    if (tried) {
      await tried.thread.close();
      await discardThread(tried.codex, tried.thread.id).catch(() => {});
      await session.unload();
      // The session no longer knows of that thread, so a rewind could not erase the message from its record.
      services.trajectories?.erase(tried.thread.id);
    }
    return { threadId: this.#oldBinding.threadId, turnId: this.#firstTurnId };
  }

  get #abandonedTurnId(): string | undefined {
    return this.startsOver ? this.#firstTurnId : undefined;
  }
}

function isAttachment(part: InputPart): boolean {
  return typeof part !== "string" && /image|audio/i.test(part.type);
}
