export { attachmentsOf } from "./attachments.ts";
export { type Boundary, endsCompaction, endsTurn, startsTurn, turnMarker } from "./boundaries.ts";
export type { Carried, Move, Omissions } from "./carry.ts";
export { fromElsewhereSince, type Position, positionOf } from "./position.ts";
export { project, type Projection, type ProjectOptions } from "./projection.ts";
export { type RecordedEvent, shortenInput, TurnRecorder } from "./recorder.ts";
export {
  type Attachment,
  recentRecords,
  type Role,
  type TranscriptRecord,
  type TranscriptSink,
} from "./records.ts";
export { termsOf } from "./search-text.ts";
export {
  type EngineRecords,
  SessionMirror,
  type SessionMirrorOptions,
  type ThreadWithState,
} from "./session-mirror.ts";
export { openTranscripts, type SearchHit, type SqliteSink, type Transcripts } from "./sqlite.ts";
export { type MirrorMemo, type MirrorState, type Past, pastBefore, pastThrough } from "./state.ts";
export { isOwnTurn, type StoredSource, storedTurns, storedTurnsInOrder } from "./stored-turns.ts";
export {
  forHost,
  hasEnded,
  type LoadedThread,
  type MirroredTurn,
  type TurnMirror,
} from "./turn-mirror.ts";
export { MirrorWriter, type Prepare, withSinkTimeout } from "./writer.ts";
