import type { Codex, TurnEvent } from "@codex-harness/client";
import { lastCompaction } from "@codex-harness/client/internal";

/** OpenAI's own provider encrypts a summary. Only a thread on that provider can use it. */
export type SummarisedEvent = TurnEvent & { encryptedSummary?: string | undefined };

/**
 * Adds the summary to the event that ends a compaction. Codex keeps it only in the thread's file, so
 * there is none from a Codex on another machine. Any other event is returned as it is.
 */
export async function withSummary(
  codex: Codex,
  threadId: string,
  event: SummarisedEvent,
): Promise<SummarisedEvent> {
  if (event.type !== "compaction" || event.phase !== "end") return event;
  if (event.summary || event.encryptedSummary) return event;
  return { ...event, ...(await lastCompaction(codex, threadId)) };
}
