export { attachmentsOf, digestOf, mediaCount, withLocalFiles } from "./attachments.ts";
export { fromElsewhereSince, newestFromTurn, type Position, positionOf } from "./position.ts";
export {
  project,
  type Projection,
  type ProjectOptions,
  type Refused,
  REFUSED_ATTACHMENTS,
  summaryOf,
} from "./projection.ts";
export { type RecordedEvent, shortenInput, TurnRecorder } from "./recorder.ts";
export {
  type Attachment,
  recentRecords,
  type Role,
  type TranscriptRecord,
  type TranscriptSink,
} from "./records.ts";
export { termsOf } from "./search-text.ts";
export { openTranscripts, type SearchHit, type SqliteSink, type Transcripts } from "./sqlite.ts";
export {
  findStoredTurn,
  isOwnTurn,
  storedMediaReader,
  type StoredSource,
  storedTurns,
  storedTurnsInOrder,
} from "./stored-turns.ts";
export { MirrorWriter, patiently, type Prepare } from "./writer.ts";
