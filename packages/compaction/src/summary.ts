// Codex's protocol does not carry a compaction's summary. Its record of the thread does, in a format
// that is internal, so any failure here means only that there is no summary to show.
import { open } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { Codex, TurnEvent } from "@codex-harness/client";

/** The record of a compaction is near the file's end, and holds the kept messages too. */
const TAIL_BYTES = 8 * 1024 * 1024;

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
  const { thread } = await codex.request("thread/read", { threadId });
  await using file = await open(thread.path ?? "");
  const tail = await text(
    file.createReadStream({
      start: Math.max(0, (await file.stat()).size - TAIL_BYTES),
      autoClose: false,
    }),
  );
  const record = tail
    .split("\n")
    .findLast((line) => line.slice(0, 200).includes('"type":"compacted"'));
  // Its first line is a fixed preface for the model.
  return (
    JSON.parse(record ?? "").payload.message.replace(/^Another language model.*\n/, "") || undefined
  );
}
