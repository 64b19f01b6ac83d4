import { closeSync, openSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { SessionsError } from "./errors.ts";

/** Each entry takes the file from the version at its index to the next. Never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE bindings (
     session TEXT PRIMARY KEY,
     thread_id TEXT NOT NULL,
     details TEXT NOT NULL,
     updated_at INTEGER NOT NULL
   ) STRICT`,
];

/** How long to wait for another process's write, which takes milliseconds. */
const BUSY_TIMEOUT_MS = 10_000;

export function openDatabase(path: string): DatabaseSync {
  const database = new DatabaseSync(createPrivate(path), { timeout: BUSY_TIMEOUT_MS });
  try {
    if (versionOf(database, path) < MIGRATIONS.length) {
      database.exec("BEGIN IMMEDIATE");
      // Read again, since another process may have migrated it while we waited.
      for (const migration of MIGRATIONS.slice(versionOf(database, path))) database.exec(migration);
      database.exec(`PRAGMA user_version = ${MIGRATIONS.length}; COMMIT`);
    }
    return database;
  } catch (error) {
    database.close();
    throw error;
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

function versionOf(database: DatabaseSync, path: string): number {
  const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
  if (version <= MIGRATIONS.length) return version;
  throw new SessionsError(
    `${path} has format ${version}, and this release reads up to ${MIGRATIONS.length}. Upgrade codex-harness.`,
  );
}
