import type { TranscriptRecord, TranscriptSink } from "./records.ts";

export interface Position {
  /** The marker of the last turn that is in the mirror whole. */
  lastWholeTurn: TranscriptRecord | undefined;
  /** Messages that the session gained elsewhere and its thread has not heard, newest first. */
  unheard: TranscriptRecord[];
}

/**
 * `heard` is the id of the newest message from elsewhere that the thread has. It reads back two turns
 * at most: a message may have come just as the last one was starting.
 */
export async function positionOf(sink: TranscriptSink, heard?: string): Promise<Position> {
  const position: Position = { lastWholeTurn: undefined, unheard: [] };
  let starts = 0;
  let heardFromHere = false;
  for await (const record of sink.read()) {
    heardFromHere ||= record.id === heard || starts === 2;
    if (heardFromHere && position.lastWholeTurn) break;
    if (record.role !== "marker") {
      if (!heardFromHere && !record.threadId) position.unheard.push(record);
    } else if (record.id.endsWith(":end")) position.lastWholeTurn ??= record;
    else starts++;
  }
  return position;
}

/** The newest message or tool call that came from a turn. */
export async function newestFromTurn(
  sink: TranscriptSink,
  skippedTurnIds: readonly string[] = [],
): Promise<TranscriptRecord | undefined> {
  for await (const record of sink.read()) {
    const { role, turnId } = record;
    if (turnId && ["user", "assistant", "tool"].includes(role) && !skippedTurnIds.includes(turnId))
      return record;
  }
  return undefined;
}

/** The messages from elsewhere that came after a turn's start, newest first. */
export async function fromElsewhereSince(
  sink: TranscriptSink,
  turnId: string,
): Promise<TranscriptRecord[]> {
  const records: TranscriptRecord[] = [];
  for await (const record of sink.read()) {
    if (record.id === `${turnId}:marker:start`) return records;
    if (!record.threadId) records.push(record);
  }
  return [];
}
