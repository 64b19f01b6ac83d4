import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { isLocked, SQLITE_BUSY, StoreError } from "./errors.ts";
import { LOCK_WAIT_MS } from "./when-unlocked.ts";

export interface Format {
  /** Each takes the file from the version at its index to the next. Never edit a released one. */
  migrations: readonly string[];
  /** Readers and a writer at once, and cheap commits, of which a power cut may lose the last. */
  writeAhead?: boolean;
  /** Overwrite what is deleted. `purge` then takes it out of the write-ahead log too. */
  erasesDeleted?: boolean;
  /** Throw at once if another process has the file locked, for a caller that waits with `whenUnlocked`. */
  neverBlocks?: boolean;
}

/** Opens a file of this format, creating or upgrading it. A newer one is refused untouched. */
export function openDatabase(path: string, format: Format): DatabaseSync {
  const { migrations, writeAhead, erasesDeleted } = format;
  const timeout = format.neverBlocks ? 0 : LOCK_WAIT_MS;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const database = new DatabaseSync(createPrivate(path), { timeout });
  try {
    const version = versionOf(database, path, migrations.length);
    if (erasesDeleted) database.exec("PRAGMA secure_delete = ON");
    if (version < migrations.length) {
      // An earlier release may have left what it deleted in the file's free space.
      if (erasesDeleted && version > 0) database.exec("VACUUM");
      if (writeAhead) switchToWriteAhead(database, timeout);
      transaction(database, () => {
        // Read again, since another process may have migrated it while we waited.
        for (const migration of migrations.slice(versionOf(database, path, migrations.length)))
          database.exec(migration);
        database.exec(`PRAGMA user_version = ${migrations.length}`);
      });
    }
    if (writeAhead) database.exec("PRAGMA synchronous = NORMAL");
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Runs `work` as one write, which is undone if it throws. */
export function transaction<T>(database: DatabaseSync, work: () => T): T {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}

/** Empties the write-ahead log, which holds earlier versions of pages. It waits for other processes' reads. */
export function purge(database: DatabaseSync): void {
  if (database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy)
    throw new StoreError(
      `Another process is still using ${database.location()}, so what was deleted is not erased yet. Close it, and try again.`,
      { cause: { errcode: SQLITE_BUSY } },
    );
}

// SQLite does not wait for this lock when two processes ask at once.
function switchToWriteAhead(database: DatabaseSync, timeoutMs: number): void {
  const deadline = Date.now() + timeoutMs;
  while (true) {
    try {
      return database.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (!isLocked(error) || Date.now() >= deadline) throw error;
    }
  }
}

// SQLite would make the file readable by all. An existing one is not opened: closing any
// descriptor of a file drops every lock that this process holds on it.
function createPrivate(path: string): string {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return path;
}

function versionOf(database: DatabaseSync, path: string, newest: number): number {
  const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
  if (version <= newest) return version;
  throw new StoreError(
    `${path} has format ${version}, and this release reads up to ${newest}. Upgrade codex-harness.`,
  );
}

/** The files that make up an open database. */
export function databaseFiles(path: string): string[] {
  return ["", "-wal", "-shm"].map((suffix) => resolve(path) + suffix);
}
