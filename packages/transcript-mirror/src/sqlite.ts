import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import {
  databaseFiles,
  type Format,
  onFile,
  openDatabase,
  purge,
  transaction,
  WriteQueue,
} from "@codex-harness/database";
import { markerId } from "./boundaries.ts";
import type { Attachment, TranscriptRecord, TranscriptSink } from "./records.ts";
import { matchOf, searchable, termsOf } from "./search-text.ts";

const FORMAT: Format = {
  writeAhead: true,
  erasesDeleted: true,
  migrations: [
    // A reset raises a session's `epoch`, which keeps its earlier conversations for search.
    `CREATE TABLE sessions (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, epoch INTEGER NOT NULL DEFAULT 0) STRICT;
     CREATE TABLE records (
       seq INTEGER PRIMARY KEY,
       session INTEGER NOT NULL,
       epoch INTEGER NOT NULL,
       id TEXT NOT NULL,
       json TEXT NOT NULL,
       UNIQUE (session, epoch, id)
     ) STRICT;
     CREATE INDEX records_in_order ON records (session, epoch, seq);
     CREATE VIRTUAL TABLE words USING fts5(
       text, session, content = '', contentless_delete = 1,
       tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co So'"
     );`,
    // Apart from the records, so that reading a conversation does not read its images.
    "CREATE TABLE media (seq INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT",
  ],
};

const PAGE = 32;
const CURRENT = "(session, epoch) = (SELECT id, epoch FROM sessions WHERE name = :name)";
/** A session that has resumed a thread of its own has that thread's turns in an earlier conversation too. */
const REWOUND = `
  SELECT seq FROM records WHERE session = (SELECT id FROM sessions WHERE name = :name) AND id IN (
    SELECT id FROM records WHERE ${CURRENT} AND json ->> 'threadId' NOT NULL
      AND seq >= (SELECT seq FROM records WHERE ${CURRENT} AND id = :start))`;

export interface SearchHit extends TranscriptRecord {
  session: string;
}

/** A write is done by the time it returns, unless another process has the file locked. It then gives a promise. */
type Written = void | Promise<void>;

export interface SqliteSink extends TranscriptSink {
  append(records: readonly TranscriptRecord[]): Written;
  read(): Iterable<TranscriptRecord>;
  mediaOf(record: TranscriptRecord): Attachment[];
  rewind(turnId: string): Written;
  reset(): Written;
}

export interface Transcripts extends Disposable {
  /** The sink for one session's current conversation. */
  session(name: string): SqliteSink;
  /** Records with all the words, and all the "quoted phrases", newest first. Case and accents do not count. */
  search(
    query: string,
    options?: { session?: string | undefined; limit?: number | undefined },
  ): SearchHit[];
  /** Every session, the most recently active first. */
  sessions(): { name: string; lastActiveAt: number | undefined }[];
  close(): void;
}

/** A SQLite file of every session's records. It is opened on first use, and any failure is a `StoreError`. */
export function openTranscripts(path: string): Transcripts {
  let database: DatabaseSync | undefined;
  const statements = new Map<string, StatementSync>();
  const opened = (): DatabaseSync => (database ??= openDatabase(path, FORMAT));
  const writes = new WriteQueue(path, opened);
  const write = (work: () => void): Written => writes.run(() => transaction(opened(), work));
  function sql(
    text: string,
    values: Record<string, SQLInputValue> = {},
  ): Record<string, unknown>[] {
    return onFile(path, () => {
      const statement = statements.get(text) ?? opened().prepare(text);
      statements.set(text, statement);
      return statement.all(values);
    });
  }

  function append(name: string, records: readonly TranscriptRecord[]): void {
    sql("INSERT OR IGNORE INTO sessions (name) VALUES (:name)", { name });
    for (const { media = [], ...record } of records) {
      const [added] = sql(
        "INSERT OR IGNORE INTO records (session, epoch, id, json) SELECT id, epoch, :id, :json FROM sessions WHERE name = :name RETURNING seq, session",
        { name, id: record.id, json: JSON.stringify(record) },
      );
      if (!added || record.role === "marker") continue;
      if (media.length > 0)
        sql("INSERT INTO media VALUES (:seq, :json)", {
          seq: BigInt(Number(added.seq)),
          json: JSON.stringify(media),
        });
      const text = searchable(
        [record.text, record.tool?.name, ...stringsIn(record.tool?.input)].join("\n"),
      );
      sql("INSERT INTO words (rowid, text, session) VALUES (:seq, :text, :session)", {
        seq: BigInt(Number(added.seq)),
        text,
        session: String(added.session),
      });
    }
  }

  function* read(name: string): Generator<TranscriptRecord> {
    for (let before = Number.MAX_SAFE_INTEGER; ;) {
      const rows = sql(
        `SELECT seq, json FROM records WHERE ${CURRENT} AND seq < :before ORDER BY seq DESC LIMIT ${PAGE}`,
        { name, before },
      );
      for (const { json } of rows) yield JSON.parse(String(json));
      if (rows.length < PAGE) return;
      before = Number(rows.at(-1)?.seq);
    }
  }

  function mediaOf(name: string, { id }: TranscriptRecord): Attachment[] {
    return sql(
      `SELECT json FROM media WHERE seq = (SELECT seq FROM records WHERE ${CURRENT} AND id = :id)`,
      { name, id },
    ).flatMap(({ json }) => JSON.parse(String(json)));
  }

  function rewind(name: string, turnId: string): void {
    transaction(opened(), () => {
      const rows = sql(REWOUND, { name, start: markerId(turnId, "start") });
      if (rows.length === 0) return;
      const values = { rows: JSON.stringify(rows.map(({ seq }) => seq)) };
      const listed = "IN (SELECT value FROM json_each(:rows))";
      sql(`DELETE FROM words WHERE rowid ${listed}`, values);
      // Rows are emptied and not deleted, since SQLite would move their neighbours to fill the gap, and
      // leave copies of those behind for a later rewind to miss. No session has the id 0.
      sql(`UPDATE media SET json = '' WHERE seq ${listed}`, values);
      sql(`UPDATE records SET session = 0, id = seq, json = '' WHERE seq ${listed}`, values);
      // The index only marks a row as deleted, and keeps its words until it is merged.
      sql("INSERT INTO words (words) VALUES ('optimize')");
    });
    purge(opened());
  }

  function search(
    query: string,
    { session, limit = 20 }: Parameters<Transcripts["search"]>[1] = {},
  ): SearchHit[] {
    const words = matchOf(termsOf(query));
    const [only] =
      session === undefined
        ? []
        : sql("SELECT id FROM sessions WHERE name = :session", { session });
    if (!words || (session !== undefined && !only)) return [];
    return sql(
      `SELECT name, json FROM (SELECT rowid FROM words WHERE words MATCH :match ORDER BY rowid DESC LIMIT :limit) AS hits
       JOIN records ON seq = hits.rowid JOIN sessions ON sessions.id = records.session ORDER BY seq DESC`,
      { match: `text: (${words})${only ? ` AND session: "${Number(only.id)}"` : ""}`, limit },
    ).map(({ name, json }) => ({ session: String(name), ...JSON.parse(String(json)) }));
  }

  function close(): void {
    database?.close();
    database = undefined;
    statements.clear();
  }

  return {
    session: (name) => ({
      paths: databaseFiles(path),
      append: (records) => write(() => append(name, records)),
      read: () => read(name),
      mediaOf: (record) => mediaOf(name, record),
      rewind: (turnId) => writes.run(() => rewind(name, turnId)),
      reset: () =>
        write(() => sql("UPDATE sessions SET epoch = epoch + 1 WHERE name = :name", { name })),
    }),
    search,
    sessions: () =>
      sql(
        `SELECT name, json ->> 'time' AS time FROM sessions LEFT JOIN records ON seq =
           (SELECT seq FROM records WHERE session = sessions.id ORDER BY epoch DESC, seq DESC LIMIT 1)
         ORDER BY seq DESC`,
      ).map(({ name, time }) => ({
        name: String(name),
        lastActiveAt: typeof time === "number" ? time : undefined,
      })),
    close,
    [Symbol.dispose]: close,
  };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}
