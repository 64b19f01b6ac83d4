import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import {
  type Format,
  isLocked,
  onFile,
  openDatabase,
  StoreError,
  transaction,
  whenUnlocked,
} from "@codex-harness/database";

const FORMAT: Format = {
  // Without this, two of the store's `paths` would be missing, which makes sandboxed commands fail at random.
  writeAhead: true,
  neverBlocks: true,
  migrations: [
    `CREATE TABLE bindings (
       session TEXT PRIMARY KEY,
       thread_id TEXT NOT NULL,
       details TEXT NOT NULL,
       updated_at INTEGER NOT NULL
     ) STRICT;
     CREATE TABLE threads (id TEXT PRIMARY KEY, details TEXT NOT NULL) STRICT;
     CREATE TRIGGER remember_thread AFTER INSERT ON bindings
     BEGIN REPLACE INTO threads VALUES (new.thread_id, new.details); END`,
    "CREATE TABLE options (session TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT",
    // A thread's row now names its session, so that it can go when the session does.
    `CREATE TABLE leases (session TEXT PRIMARY KEY, holder TEXT NOT NULL, wanted_by TEXT, seen_by TEXT) STRICT;
     DROP TRIGGER remember_thread;
     ALTER TABLE threads ADD session TEXT;
     CREATE INDEX threads_of_session ON threads (session);
     UPDATE threads SET session = bindings.session
       FROM bindings, json_each(bindings.details, '$.earlierThreadIds') AS earlier
       WHERE threads.id = earlier.value;
     UPDATE threads SET session = bindings.session FROM bindings WHERE threads.id = thread_id`,
  ],
};

export type Row = Record<string, unknown>;

/** Runs one statement, and returns its rows. */
export type Sql = (text: string, ...values: SQLInputValue[]) => Row[];

/** `sessions.sqlite`. Every use of it waits for other processes without blocking the event loop. */
export class SessionsFile {
  readonly path: string;
  readonly #statements: Map<string, StatementSync> = new Map();
  #database: DatabaseSync | undefined;
  #isClosed: boolean = false;

  /** Throws if the file is damaged or too new. One that is only locked is opened by its first use. */
  constructor(path: string) {
    this.path = path;
    try {
      onFile(path, () => this.#opened());
    } catch (error) {
      if (!isLocked(error)) throw error;
    }
  }

  /** Runs `work` outside any transaction. It is run again if the file is locked, so it must be safe to repeat. */
  use<T>(work: (sql: Sql) => T, signal?: AbortSignal): Promise<T> {
    return whenUnlocked(this.path, () => work(this.#sql), signal);
  }

  /** One transaction, which a power cut may lose. */
  write<T>(work: (sql: Sql) => T, signal?: AbortSignal): Promise<T> {
    return this.use((sql) => transaction(this.#opened(), () => work(sql)), signal);
  }

  /** One transaction, which is on disk when this resolves. */
  writeDurably<T>(work: (sql: Sql) => T): Promise<T> {
    return this.use((sql) => {
      const database = this.#opened();
      database.exec("PRAGMA synchronous = FULL");
      try {
        return transaction(database, () => work(sql));
      } finally {
        database.exec("PRAGMA synchronous = NORMAL");
      }
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#database?.[Symbol.dispose]();
  }

  readonly #sql: Sql = (text, ...values) => {
    const database = this.#opened();
    const statement = this.#statements.get(text) ?? database.prepare(text);
    this.#statements.set(text, statement);
    return statement.all(...values);
  };

  #opened(): DatabaseSync {
    if (this.#isClosed) throw new StoreError(`${this.path} has been closed.`);
    return (this.#database ??= openDatabase(this.path, FORMAT));
  }
}
