import type { ToolCall } from "@codex-harness/client";

/** `marker` records are bookkeeping, such as where a turn ended. Leave them out of any display. */
export type Role = "user" | "assistant" | "reasoning" | "plan" | "tool" | "compaction" | "marker";

export interface TranscriptRecord {
  /** The same on every replay of the same events. A sink keeps one record for each. */
  id: string;
  role: Role;
  /** For a tool, its result. */
  text: string;
  /** Milliseconds since the epoch. */
  time: number;
  /** Absent from a message that the session gained elsewhere, and not in one of its threads. */
  threadId?: string | undefined;
  turnId?: string | undefined;
  tool?:
    | {
        name: string;
        callId: string;
        input: unknown;
        status: string;
        exitCode?: number | undefined;
        /** Whose tool it was. Records of the first release do not say. */
        kind?: ToolCall["kind"] | undefined;
        /** The MCP server that had the tool. */
        server?: string | undefined;
        /** How many images came with the result. */
        images?: number | undefined;
        /** Its arguments and result were left out, since Codex's copy of them may hold redacted text. */
        withheld?: boolean | undefined;
      }
    | undefined;
  /** How many images or other things came with a user's message. */
  attachments?: number | undefined;
  /** Those of them, or of a result's images, that could be kept. A sink may store them apart, and give them by `mediaOf`. */
  media?: Attachment[] | undefined;
  /** On the end of a compaction, its summary if the provider encrypted it. A plain one is in `text`. */
  encryptedSummary?: string | undefined;
  /** A hook changed it, so what it lacks must not be fetched from Codex's record. */
  rewritten?: boolean | undefined;
}

export interface Attachment {
  type: "image" | "audio";
  /** A `data:` URL. */
  url: string;
}

/** Where one session's records go. */
export interface TranscriptSink {
  /** The files that it keeps, which a turn's sandbox must not write. */
  readonly paths?: readonly string[] | undefined;
  /** Adds them in order, all or none, skipping each whose id it has already. */
  append(records: readonly TranscriptRecord[]): void | Promise<void>;
  /** Every record, newest first. Readers stop early, so read lazily. */
  read(): Iterable<TranscriptRecord> | AsyncIterable<TranscriptRecord>;
  /** The `media` of a record that `read` gave without them. */
  mediaOf?(record: TranscriptRecord): Attachment[] | Promise<Attachment[]>;
  /** Removes that turn's first record, and all after it that have a `threadId`. */
  rewind(turnId: string): void | Promise<void>;
  /** Starts an empty conversation. */
  reset(): void | Promise<void>;
}

/** The last `limit` records that are not markers, oldest first. */
export async function recentRecords(
  sink: TranscriptSink,
  limit: number,
): Promise<TranscriptRecord[]> {
  const records: TranscriptRecord[] = [];
  for await (const record of sink.read()) {
    if (record.role !== "marker" && records.push(record) >= limit) break;
  }
  return records.toReversed();
}

/** Stands in the place of a result that was withheld. Stored records have these very words. */
export const WITHHELD_OUTPUT = "[not recorded, since it may hold what was redacted]";

export function isWithheld({ tool, text }: TranscriptRecord): boolean {
  // The first release wrote neither `withheld` nor `kind`, so only the text of its records can tell.
  return tool?.withheld ?? (tool?.kind === undefined && text === WITHHELD_OUTPUT);
}

/** Whether `shorten` has left something out of this text. */
export function isShortened(text: string): boolean {
  return /\[\d+ characters left out\]/.test(text);
}

/** Both ends of a text that is over `length`. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length / 2)}\n[${text.length - length} characters left out]\n${text.slice(-length / 2)}`.toWellFormed();
}
