import type { Input, InputPart, TurnResult } from "@codex-harness/client";
import type {
  Attachment,
  Past,
  SessionMirror,
  TranscriptRecord,
} from "@codex-harness/transcript-mirror";
import type { Shared } from "../shared.ts";
import type { ThreadBinding } from "../threads/binding.ts";
import type { Checkout } from "../threads/session-threads.ts";
import type { Cure } from "./cure.ts";
import type { TurnProgress } from "./turn-progress.ts";

const GO_ON =
  "Your turn was cut short by a fault, and goes on now. The calls above have already been made: do not repeat them. Carry on with the user's last message.";
const DROPPED =
  "The provider refused what was attached to this message, so it is left out. The user has been told.";

interface FailedTry {
  input: Input;
  result: TurnResult;
  progress: TurnProgress;
  checkout: Checkout;
  /** What it added to the conversation. */
  records: readonly TranscriptRecord[];
}

/**
 * A turn's second try, on a new thread. Nobody can be sure that the old thread was at fault, so the
 * move stands only once the model answers. If it fails as well, the session has its old thread back,
 * and neither the mirror nor the user hears of a move.
 */
export class TrialMove {
  readonly cure: Cure;
  /** The first try had effects. The new thread is given them, and the model goes on from there. */
  readonly continues: boolean;
  /** What the first try did, if the turn goes on from there. No mirror is relied on to have it all. */
  readonly turnSoFar: readonly TranscriptRecord[];
  /** What the second try sends. */
  readonly input: InputPart[];
  readonly remark: string | undefined;
  readonly dropped: Attachment[];
  /** False if the new thread would be no different from the old. */
  readonly couldHelp: boolean;
  #oldBinding: ThreadBinding;
  readonly #firstTurnId: string | undefined;
  #phase: "pending" | "trying" | "accepted" | "failed" = "pending";
  #announcement: string | undefined;
  #onAccept: (() => void) | undefined;

  constructor(cure: Cure, { input, result, progress, checkout, records }: FailedTry) {
    const parts = progress.acted ? [] : [input].flat();
    // A compaction's request does not hold the turn's own message.
    const suspected = cure.dropAttachments && !progress.answered && !progress.compacting;
    const refused = suspected ? parts.filter(isAttachment) : [];
    this.cure = cure;
    this.continues = progress.acted;
    this.turnSoFar = progress.acted ? records : [];
    this.input = parts.filter((part) => !refused.includes(part));
    this.remark = progress.acted ? GO_ON : refused.length > 0 ? DROPPED : undefined;
    this.dropped = refused.length > 0 ? progress.attachments : [];
    this.couldHelp = checkout.hadHistory || progress.acted || refused.length > 0;
    this.#oldBinding = { threadId: checkout.thread.id, details: checkout.details };
    this.#firstTurnId = result.turnId;
  }

  /** Whether the session has yet to be moved. */
  get pending(): boolean {
    return this.#phase === "pending";
  }

  pastOf(before: Past): Past {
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

  /** Takes the second try's result. */
  settle({ status, error }: TurnResult, checkout: Checkout): void {
    // A try that lost its server says nothing of the cure.
    if (this.#phase !== "trying" || status === "completed" || error?.reached) return this.accept();
    const { threadId, details } = this.#oldBinding;
    const { repeatedFailure: counted } = details;
    const uncounted = counted && { ...counted, count: counted.count - 1 };
    if (details.ephemeral) {
      // Codex forgot the old thread as soon as it was closed. This try is about to be counted.
      checkout.note({ repeatedFailure: uncounted });
      return this.accept();
    }
    // A try that was stopped, or met an outage, has not shown that more must be left out.
    if (!error?.refusedItem && error?.kind !== "context")
      this.#oldBinding = { threadId, details: { ...details, repeatedFailure: uncounted } };
    this.#phase = "failed";
  }

  /** Resolves with the ids that the turn's result should have, if the move was undone. */
  async undoIfFailed(
    { threads, trajectories, sessions }: Shared,
    session: string,
  ): Promise<Pick<TurnResult, "threadId" | "turnId"> | undefined> {
    if (this.#phase !== "failed") return undefined;
    const tried = sessions.get(session)?.threadId;
    await threads.undoMove(session, this.#oldBinding);
    // The session no longer knows of that thread, so a rewind could not erase the message from its record.
    if (tried && tried !== this.#oldBinding.threadId) trajectories?.erase(tried);
    return { threadId: this.#oldBinding.threadId, turnId: this.#firstTurnId };
  }

  get #abandonedTurnId(): string | undefined {
    return this.continues ? undefined : this.#firstTurnId;
  }
}

function isAttachment(part: InputPart): boolean {
  return typeof part !== "string" && /image|audio/i.test(part.type);
}
