export { fromElsewhereSince, type Position, positionOf } from "./position.ts";
export { project, type Projection } from "./projection.ts";
export { shortenInput, TurnRecorder } from "./recorder.ts";
export { recentRecords, type Role, type TranscriptRecord, type TranscriptSink } from "./records.ts";
export { termsOf } from "./search-text.ts";
export { openTranscripts, type SearchHit, type SqliteSink, type Transcripts } from "./sqlite.ts";
export { isOwnTurn, type StoredSource, storedTurns } from "./stored-turns.ts";
export { MirrorWriter, patiently, type Prepare } from "./writer.ts";
