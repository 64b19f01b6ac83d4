import { endsTurn, startsTurn } from "./boundaries.ts";
import type { TranscriptRecord, TranscriptSink } from "./records.ts";

export interface Position {
  /** The end marker of the last turn that is in the mirror whole. */
  lastWholeTurn: TranscriptRecord | undefined;
  /** Messages that the session gained elsewhere and its thread has not been given, newest first. */
  unheard: TranscriptRecord[];
}

/**
 * `lastInjectedId` is the id of the newest message from elsewhere that the thread has. Newer ones are
 * sought in the last two turns, since a message may have come just as the last one was starting.
 */
export async function positionOf(sink: TranscriptSink, lastInjectedId?: string): Promise<Position> {
  const position: Position = { lastWholeTurn: undefined, unheard: [] };
  let starts = 0;
  let threadHasTheRest = false;
  for await (const record of sink.read()) {
    threadHasTheRest ||= record.id === lastInjectedId || starts === 2;
    if (threadHasTheRest && position.lastWholeTurn) break;
    if (endsTurn(record)) position.lastWholeTurn ??= record;
    else if (startsTurn(record)) starts++;
    else if (!threadHasTheRest && !record.threadId) position.unheard.push(record);
  }
  return position;
}

/** The mirror's newest records, as far back as they come from these threads. */
export async function recordsOfThreads(
  sink: TranscriptSink,
  threadIds: readonly string[],
): Promise<TranscriptRecord[]> {
  const records: TranscriptRecord[] = [];
  if (threadIds.length === 0) return records;
  for await (const record of sink.read()) {
    if (!record.threadId) continue;
    if (!threadIds.includes(record.threadId)) break;
    records.push(record);
  }
  return records;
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
    if (startsTurn(record, turnId)) return records;
    if (!record.threadId) records.push(record);
  }
  return [];
}
