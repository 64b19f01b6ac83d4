import { type Codex, lastSummary, type TurnEvent } from "@codex-harness/client";

/**
 * Adds the summary to the event that ends a compaction, where it can be read: not on another machine,
 * and not from OpenAI's own provider, which encrypts it. Any other event is returned as it is.
 */
export async function withSummary(
  codex: Codex,
  threadId: string,
  event: TurnEvent,
): Promise<TurnEvent> {
  if (event.type !== "compaction" || event.phase !== "end") return event;
  return { ...event, summary: await lastSummary(codex, threadId) };
}
