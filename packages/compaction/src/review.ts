import { CodexError, type CompactionReport } from "@codex-harness/client";
import { joinKeptText } from "./kept-text.ts";

export interface CompactionReview {
  /** Why a manual compaction must not happen. An automatic one goes ahead regardless. */
  veto?: string | undefined;
  /** Text to add to the conversation afterwards, word for word. */
  keep?: string | undefined;
}

export type CompactionReviewer = (
  event: Pick<CompactionReport, "trigger">,
  context: { signal: AbortSignal },
) => CompactionReview | void | Promise<CompactionReview | void>;

/**
 * Asks each reviewer in turn, and resolves with all the text that they want kept. It rejects if a
 * reviewer fails. For a manual compaction, both a veto and a failure reject with the kind `policy`.
 */
export async function reviewCompaction(
  reviewers: readonly CompactionReviewer[],
  trigger: CompactionReport["trigger"],
  signal: AbortSignal,
): Promise<string> {
  const kept: (string | undefined)[] = [];
  for (const reviewer of reviewers) {
    let review: CompactionReview | void;
    try {
      review = await reviewer({ trigger }, { signal });
    } catch (error) {
      signal.throwIfAborted();
      if (trigger === "auto") throw error;
      review = { veto: String(error) };
    }
    // Codex compacts by itself when the context is full, so the turn could not go on after a veto.
    if (review?.veto !== undefined && trigger === "manual")
      throw new CodexError("policy", `The compaction was vetoed: ${review.veto}`);
    kept.push(review?.keep);
  }
  return joinKeptText(kept);
}
