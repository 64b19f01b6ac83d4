// How one process knows that another is alive. Each keeps an operating-system lock on an empty file
// of its own, taken through SQLite. That lock ends with the process however it ends, so a lease
// needs no expiry and no clock.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { isLocked } from "@codex-harness/database";

/** A file exists for a moment before its process has locked it, so a newer one is never removed. */
const ABANDONED_AFTER_MS = 10_000;

export class HolderFiles {
  /** The name that this store's leases are held under. The process id in it is only for messages. */
  readonly ownId: string = `${process.pid}-${randomUUID()}`;
  readonly #folder: string;
  #ownFile: DatabaseSync | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Locks this store's file, if that has not been done or somebody has deleted it. */
  lockOwn(): void {
    const path = join(this.#folder, this.ownId);
    if (this.#ownFile && existsSync(path)) return;
    this.removeOwn();
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const file = new DatabaseSync(path);
    try {
      file.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      file.close();
      throw error;
    }
    this.#ownFile = file;
  }

  removeOwn(): void {
    if (!this.#ownFile) return;
    this.#ownFile.close();
    this.#ownFile = undefined;
    rmSync(join(this.#folder, this.ownId), { force: true });
  }

  isAlive(id: string): boolean {
    const path = join(this.#folder, id);
    try {
      using file = new DatabaseSync(path, { readOnly: true });
      file.exec("PRAGMA schema_version");
      return false;
    } catch (error) {
      if (isLocked(error)) return true;
      if (existsSync(path)) throw error;
      return false;
    }
  }

  /** Removes the files of processes that have died, and those that the first release kept for each session. */
  removeAbandoned(): void {
    for (const id of readdirSync(this.#folder)) {
      const path = join(this.#folder, id);
      const stats = statSync(path, { throwIfNoEntry: false });
      const isOld = stats?.isFile() && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
      if (isOld && stats?.size === 0 && !this.isAlive(id)) rmSync(path, { force: true });
    }
  }
}
