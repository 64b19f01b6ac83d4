import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { databaseFiles, onFile, openDatabase } from "@codex-harness/database";
import { type Journal, journalAt } from "./journal.ts";
import { fileNameOf, type LockOptions, Locks, type SessionLock } from "./lock.ts";

const MIGRATIONS = [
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
];

export interface Binding<Details> {
  threadId: string;
  /** Whatever else the caller must remember about the thread, as JSON. */
  details: Details;
}

export interface Sessions<Details = unknown> extends Disposable {
  /** The files and folders that it keeps, which a turn's sandbox must not write. */
  readonly paths?: readonly string[] | undefined;
  get(session: string): Binding<Details> | undefined;
  /** On disk by the time it returns. */
  set(session: string, binding: Binding<Details>): void;
  delete(session: string): void;
  /** What was last stored with a thread, even if no session is bound to it now. */
  detailsOf(threadId: string): Details | undefined;
  /** Every binding, the most recently changed first. */
  list(): (Binding<Details> & { session: string })[];
  /** What the host keeps for a session, as JSON. It outlasts the session's binding. */
  optionsOf<Options>(session: string): Options | undefined;
  setOptions(session: string, options: object): void;
  /** The options of all sessions, each different value once. */
  allOptions<Options>(): Options[];
  /** Waits until nobody else, in any process, holds this session. */
  lock(session: string, options?: LockOptions): Promise<SessionLock>;
  /** For the holder of the session's lock. What it finds there at first, a holder that died has left. */
  journal<Entry>(session: string): Journal<Entry>;
  close(): void;
}

/** Opens the store in `folder`, which is created, for its owner alone, if it is missing. */
export function openSessions<Details = unknown>(folder: string): Sessions<Details> {
  const [path, lockFolder] = [join(folder, "sessions.sqlite"), join(folder, "locks")];
  const journals = join(folder, "in-flight");
  const database = onFile(path, () => {
    for (const each of [lockFolder, journals]) mkdirSync(each, { recursive: true, mode: 0o700 });
    // Without write-ahead, two of `paths` would be missing, which makes sandboxed commands fail at random.
    return openDatabase(path, { migrations: MIGRATIONS, writeAhead: true });
  });
  const locks = new Locks(lockFolder);
  const toBinding = (row: Record<string, unknown>): Binding<Details> => ({
    threadId: String(row.thread_id),
    details: JSON.parse(String(row.details)),
  });
  const close = (): void => database[Symbol.dispose]();
  return {
    paths: [...databaseFiles(path), resolve(lockFolder), resolve(journals)],
    get: (session) =>
      onFile(path, () => {
        const row = database
          .prepare("SELECT thread_id, details FROM bindings WHERE session = ?")
          .get(session);
        return row && toBinding(row);
      }),
    set: (session, { threadId, details }) =>
      void onFile(path, () =>
        database
          .prepare("REPLACE INTO bindings VALUES (?, ?, ?, ?)")
          .run(session, threadId, JSON.stringify(details ?? null), Date.now()),
      ),
    delete: (session) =>
      void onFile(path, () =>
        database.prepare("DELETE FROM bindings WHERE session = ?").run(session),
      ),
    detailsOf: (threadId) =>
      onFile(path, () => {
        const row = database.prepare("SELECT details FROM threads WHERE id = ?").get(threadId);
        return row && JSON.parse(String(row.details));
      }),
    list: () =>
      onFile(path, () =>
        database
          // A replaced row gets the highest id, whereas the clock can be set back.
          .prepare("SELECT * FROM bindings ORDER BY rowid DESC")
          .all()
          .map((row) => ({ session: String(row.session), ...toBinding(row) })),
      ),
    optionsOf: (session) =>
      onFile(path, () => {
        const row = database.prepare("SELECT json FROM options WHERE session = ?").get(session);
        return row && JSON.parse(String(row.json));
      }),
    setOptions: (session, options) =>
      void onFile(path, () =>
        database
          .prepare("REPLACE INTO options VALUES (?, ?)")
          .run(session, JSON.stringify(options)),
      ),
    allOptions: () =>
      onFile(path, () =>
        database
          .prepare("SELECT DISTINCT json FROM options")
          .all()
          .map((row) => JSON.parse(String(row.json))),
      ),
    lock: (session, options) => locks.acquire(session, options),
    journal: (session) => journalAt(join(journals, fileNameOf(session))),
    close,
    [Symbol.dispose]: close,
  };
}
