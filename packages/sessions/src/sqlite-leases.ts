// The table of leases. A row names the store that holds a session, and the one that has asked for it.
// The holder puts its own name in `seen_by` to show that it has noticed the request.
import { setTimeout as sleep } from "node:timers/promises";
import type { ClaimListener } from "./backend.ts";
import { HolderSilentError, LeaseLostError } from "./errors.ts";
import { HolderFiles } from "./holder-files.ts";
import type { Row, SessionsFile, Sql } from "./sqlite-file.ts";
import type { LockOptions } from "./types.ts";

/** How often a process that waits for a session looks whether it has been given it. */
const WAITER_POLL_MS = 20;
/** How often a holder looks whether its sessions are wanted. It is most of the time that a hand-over takes. */
const HOLDER_POLL_MS = 200;

export class SqliteLeases {
  /** When this store last found a lease whose holder had died. */
  crashNoticedAt: number | undefined;
  readonly #file: SessionsFile;
  readonly #holders: HolderFiles;
  readonly #held: Map<string, ClaimListener> = new Map();
  /** The sessions that this store holds or is waiting for. */
  readonly #claimed: Set<string> = new Set();
  /** The sessions whose rows could not be written when they were released. */
  readonly #unreleased: Set<string> = new Set();
  #watching: NodeJS.Timeout | undefined;
  #isChecking: boolean = false;
  #hasSwept: boolean = false;

  constructor(file: SessionsFile, lockFolder: string) {
    this.#file = file;
    this.#holders = new HolderFiles(lockFolder);
  }

  async take(session: string, listener: ClaimListener, options: LockOptions): Promise<void> {
    this.#claimed.add(session);
    this.#unreleased.delete(session);
    this.#watching ??= setInterval(() => void this.#checkRows(), HOLDER_POLL_MS).unref();
    try {
      await this.#waitAndTake(session, listener, options);
    } catch (error) {
      // It is not awaited, since a locked file may be the very reason for giving up.
      void this.release(session);
      throw error;
    }
    this.#held.set(session, listener);
  }

  /** Throws unless this store still holds the session. Call it in the transaction that writes. */
  requireHeld(sql: Sql, session: string): void {
    const [row] = sql("SELECT holder FROM leases WHERE session = ?", session);
    if (row?.holder === this.#holders.ownId) return;
    this.#held.get(session)?.onLost();
    throw new LeaseLostError(session);
  }

  /** Gives the session straight to whoever asked for it, so that this store cannot take it back first. */
  async release(session: string): Promise<void> {
    this.#held.delete(session);
    this.#claimed.delete(session);
    this.#unreleased.delete(session);
    const giveUp = (sql: Sql): void => {
      // A release that was delayed must not end a lease that has been taken since.
      if (!this.#claimed.has(session)) this.#giveUp(sql, session);
    };
    await this.#file.write(giveUp).catch(() => {
      if (!this.#claimed.has(session)) this.#unreleased.add(session);
    });
  }

  /** Without its file this store counts as dead, so any rows that it leaves hold nobody back. */
  close(): void {
    clearInterval(this.#watching);
    this.#holders.removeOwn();
  }

  async #waitAndTake(
    session: string,
    listener: ClaimListener,
    { signal, silenceMs = Infinity }: LockOptions,
  ): Promise<void> {
    const tryToTake = (): Promise<Row | undefined> =>
      this.#file.write((sql) => this.#takeOrAsk(sql, session), signal);
    let theirs = await tryToTake();
    if (theirs) listener.onWait();
    // Polls are counted in place of time, so that a waiter that was itself suspended blames nobody.
    for (let silentPolls = 0; theirs; theirs = await tryToTake()) {
      silentPolls = theirs.seen_by === theirs.holder ? 0 : silentPolls + 1;
      if (silentPolls * WAITER_POLL_MS > silenceMs)
        throw new HolderSilentError(session, Number.parseInt(String(theirs.holder)));
      await sleep(WAITER_POLL_MS);
      signal?.throwIfAborted();
    }
  }

  /** Returns the lease's row if another store holds it. */
  #takeOrAsk(sql: Sql, session: string): Row | undefined {
    const holders = this.#holders;
    holders.lockOwn();
    if (!this.#hasSwept) this.#sweep(sql);
    const [row] = sql("SELECT * FROM leases WHERE session = ?", session);
    if (row?.holder === holders.ownId) return undefined;
    if (!row || !holders.isAlive(String(row.holder))) {
      if (row) this.crashNoticedAt = Date.now();
      sql("REPLACE INTO leases (session, holder) VALUES (?, ?)", session, holders.ownId);
      return undefined;
    }
    if (row.wanted_by !== holders.ownId && !this.#isWanted(row))
      sql(
        "UPDATE leases SET wanted_by = ?, seen_by = NULL WHERE session = ?",
        holders.ownId,
        session,
      );
    return row;
  }

  #isWanted({ wanted_by: waiter }: Row): boolean {
    return typeof waiter === "string" && this.#holders.isAlive(waiter);
  }

  #giveUp(sql: Sql, session: string): void {
    const mine = [session, this.#holders.ownId];
    sql(
      "UPDATE leases SET wanted_by = NULL, seen_by = NULL WHERE session = ? AND wanted_by = ?",
      ...mine,
    );
    sql("DELETE FROM leases WHERE session = ? AND holder = ? AND wanted_by IS NULL", ...mine);
    sql(
      "UPDATE leases SET holder = wanted_by, wanted_by = NULL, seen_by = NULL WHERE session = ? AND holder = ?",
      ...mine,
    );
  }

  /** Clears away what processes that died have left. */
  #sweep(sql: Sql): void {
    for (const { holder } of sql("SELECT DISTINCT holder FROM leases")) {
      const id = String(holder);
      if (this.#holders.isAlive(id)) continue;
      sql("DELETE FROM leases WHERE holder = ?", id);
      this.crashNoticedAt = Date.now();
    }
    this.#holders.removeAbandoned();
    this.#hasSwept = true;
  }

  async #checkRows(): Promise<void> {
    const { ownId } = this.#holders;
    const check = (sql: Sql): void => {
      const rows = sql("SELECT * FROM leases WHERE holder = ?", ownId);
      const bySession = new Map(rows.map((row) => [row.session, row]));
      for (const [session, listener] of this.#held) {
        // SQLite gives back a name with half of a surrogate pair replaced.
        const row = bySession.get(session.toWellFormed());
        if (row) listener.onWanted(this.#isWanted(row));
        else listener.onLost();
      }
      if (rows.some((row) => row.wanted_by && !row.seen_by))
        sql("UPDATE leases SET seen_by = holder WHERE holder = ? AND wanted_by NOT NULL", ownId);
      for (const session of this.#unreleased) void this.release(session);
    };
    if (this.#isChecking || this.#held.size + this.#unreleased.size === 0) return;
    this.#isChecking = true;
    // A file that cannot be read now is read again at the next check, and every write checks for itself.
    await this.#file.use(check).catch(() => {});
    this.#isChecking = false;
  }
}
