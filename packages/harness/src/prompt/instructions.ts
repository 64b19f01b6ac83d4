import type { TranscriptRecord } from "@codex-harness/transcript-mirror";

export interface TextFile {
  path: string;
  content: string;
}

/** What a host tells the model. Give all of it with every turn: only what has changed is sent. */
export interface Instructions {
  /** Profile files, such as `SOUL.md`. They take the place of Codex's own personality. */
  persona?: readonly TextFile[] | undefined;
  /** The host's concerns by name, such as `delivery` or `delegation`. */
  guidance?: Record<string, string | undefined> | undefined;
  /** The catalogue of skills, as text. */
  skills?: string | undefined;
  /** With `searchable`, the host has memory tools and the file is only pointed to. */
  memory?: (TextFile & { searchable?: boolean | undefined }) | undefined;
  /** Given to the model when there are no memory tools. */
  bootstrap?: TextFile | undefined;
}

export interface HeartbeatResponse {
  notify: boolean;
  message?: string;
}

/** Give it with every turn, not only heartbeats, or its tool is announced and withdrawn each time. */
export interface Heartbeat {
  checklist?: TextFile | undefined;
  /** Leave it out if the host has a `heartbeat_respond` tool of its own. */
  respond?(response: HeartbeatResponse): unknown;
}

export interface Assembly {
  /** Added to the model's instructions. */
  instructions?: string | undefined;
  /** Whenever `epoch` changes, the session moves to a new thread that starts from these records, oldest first. */
  projection?: { epoch: string; records: readonly TranscriptRecord[] } | undefined;
}

/** Runs around each turn. It never takes the place of Codex's compaction, and its failure fails no turn. */
export interface ContextEngine {
  assemble?(turn: { session: string; prompt: string }): Assembly | void | Promise<Assembly | void>;
  /** Gets the turn's records. This and `afterTurn` do not hold up the reply, but the next turn waits for them. */
  ingest?(turn: { session: string; records: TranscriptRecord[] }): unknown;
  afterTurn?(turn: { session: string }): unknown;
}
