// Where turns and compactions start and end. A sink need keep no field that the first release did not
// write, so a boundary is stored in its record's id. Only this file knows how.
import type { TranscriptRecord } from "./records.ts";

/** `end` says that the whole turn is in the mirror. */
export type Boundary = "start" | "end";

export interface TurnIds {
  threadId: string;
  turnId: string;
}

/** The marker for a turn's start or end. A sink that cannot store markers yields these from `read`. */
export function turnMarker(
  boundary: Boundary,
  { threadId, turnId }: TurnIds,
  { text = boundary, time = 0 }: { text?: string; time?: number } = {},
): TranscriptRecord {
  return { id: markerId(turnId, boundary), role: "marker", text, time, threadId, turnId };
}

export function markerId(turnId: string, boundary: Boundary): string {
  return `${turnId}:marker:${boundary}`;
}

/** Whether the record marks the start of a turn: by default any turn, or else the one given. */
export function startsTurn(record: TranscriptRecord, turnId?: string): boolean {
  if (turnId !== undefined) return record.id === markerId(turnId, "start");
  return record.role === "marker" && !endsTurn(record);
}

export function endsTurn({ role, id }: TranscriptRecord): boolean {
  return role === "marker" && id.endsWith(":end");
}

/** The last part of a compaction record's id. */
export function compactionKey(itemId: string, boundary: Boundary): string {
  return `${itemId}:${boundary}`;
}

/** Whether this is the record of a compaction that has finished, which is the one with its summary. */
export function endsCompaction({ role, id }: TranscriptRecord): boolean {
  return role === "compaction" && !id.endsWith(":start");
}
