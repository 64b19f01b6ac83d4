// Codex's protocol does not carry a compaction's summary. Its record of the thread does, in a format
// that is internal, so any failure here means only that there is no summary to show.
import { type Codex, rolloutTail, type TurnEvent } from "@codex-harness/client";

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
  return { ...event, summary: await readSummary(codex, threadId).catch(() => undefined) };
}

async function readSummary(codex: Codex, threadId: string): Promise<string | undefined> {
  const record = (await rolloutTail(codex, threadId)).findLast((line) =>
    line.slice(0, 200).includes('"type":"compacted"'),
  );
  // Its first line is a fixed preface for the model.
  return (
    JSON.parse(record ?? "").payload.message.replace(/^Another language model.*\n/, "") || undefined
  );
}
