import type { TranscriptRecord, TranscriptSink } from "./records.ts";

export interface Position {
  /** The marker of the last turn that is in the mirror whole. */
  lastWholeTurn: TranscriptRecord | undefined;
  /** Messages that the session gained elsewhere and its thread has not heard, newest first. */
  unheard: TranscriptRecord[];
}

/** Reads back no further than the last turn's start, however long the conversation is. */
export async function positionOf(sink: TranscriptSink): Promise<Position> {
  const position: Position = { lastWholeTurn: undefined, unheard: [] };
  let heardFromHere = false;
  for await (const record of sink.read()) {
    if (record.role !== "marker") {
      if (!heardFromHere && !record.threadId) position.unheard.push(record);
    } else if (record.id.endsWith(":end")) position.lastWholeTurn ??= record;
    else heardFromHere = true;
    if (heardFromHere && position.lastWholeTurn) break;
  }
  return position;
}

/** Says that a thread has heard everything before it. A turn's start says the same. */
export function heardMarker(threadId: string): TranscriptRecord {
  return {
    id: `${crypto.randomUUID()}:marker:heard`,
    role: "marker",
    text: "heard",
    time: Date.now(),
    threadId,
  };
}
