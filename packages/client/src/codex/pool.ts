import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { abortable } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import type { Codex } from "./codex.ts";
import { connect, type ConnectOptions } from "./connect.ts";
import { CodexError } from "../errors.ts";
import { requireRecentNode } from "../runtime.ts";

export interface Lease extends AsyncDisposable {
  readonly codex: Codex;
  /** Gives the connection back. Safe to repeat. */
  release(): Promise<void>;
}

export interface Pool extends AsyncDisposable {
  /**
   * Shares one connection among all callers whose options are equal, and replaces one that died,
   * after a pause that grows while they keep dying.
   * `handlers` are equal only if they are the same functions. Of a `tap` or a credential's
   * `tokens`, the first caller's serves all.
   */
  lease(options?: ConnectOptions): Promise<Lease>;
  /** Closes every connection, leased or not. */
  close(): Promise<void>;
}

interface Entry {
  /** The options that decide who shares the connection. */
  identity: object;
  connecting: Promise<Codex>;
  cancel: AbortController;
  leases: number;
  idleTimer?: NodeJS.Timeout;
}

/** A connection that has ended by itself, which delays the next one with the same options. */
interface Crash {
  identity: object;
  time: number;
  /** How many connections in a row crashed before it, each soon after it was made. */
  streak: number;
  closed: Promise<void>;
}

/** `idleMs` is how long a connection stays open after its last lease ends. */
export function createPool({ idleMs = 0 }: { idleMs?: number } = {}): Pool {
  requireRecentNode();
  const entries = new Set<Entry>();
  const closing = new Set<Promise<void>>();
  let crashes: Crash[] = [];
  let isClosed = false;

  function add(identity: object, options: ConnectOptions): Entry {
    crashes = crashes.filter(({ time }) => Date.now() - time <= TIME.stable);
    const lastCrash = crashes.findLast((crash) => isDeepStrictEqual(crash.identity, identity));
    const cancel = new AbortController();
    const connecting = connectAfter(lastCrash, { ...options, signal: cancel.signal });
    const entry: Entry = { identity, connecting, cancel, leases: 0 };
    entries.add(entry);
    connecting.then(
      (codex) => removeOnCrash(entry, codex, lastCrash),
      () => remove(entry),
    );
    return entry;
  }

  function removeOnCrash(entry: Entry, codex: Codex, lastCrash: Crash | undefined): void {
    const connectedAt = Date.now();
    function onEnd(): void {
      if (!entries.has(entry)) return;
      const time = Date.now();
      const streak = lastCrash && time - connectedAt < TIME.stable ? lastCrash.streak + 1 : 0;
      crashes.push({ identity: entry.identity, time, streak, closed: remove(entry) });
    }
    if (codex.signal.aborted) onEnd();
    else codex.signal.addEventListener("abort", onEnd);
  }

  async function remove(entry: Entry): Promise<void> {
    if (!entries.delete(entry)) return;
    clearTimeout(entry.idleTimer);
    entry.cancel.abort(closedError());
    const closed = entry.connecting.then(
      (codex) => codex.close(),
      () => {},
    );
    closing.add(closed);
    await closed;
    closing.delete(closed);
  }

  async function lease({ signal, ...options }: ConnectOptions = {}): Promise<Lease> {
    if (isClosed) throw closedError();
    signal?.throwIfAborted();
    const identity = identityOf(options);
    const entry =
      entries.values().find((each) => isDeepStrictEqual(each.identity, identity)) ??
      add(identity, options);
    clearTimeout(entry.idleTimer);
    entry.leases++;
    let isReleased = false;
    async function release(): Promise<void> {
      if (isReleased) return;
      isReleased = true;
      entry.leases--;
      if (entry.leases > 0 || !entries.has(entry)) return;
      if (idleMs === 0) await remove(entry);
      else entry.idleTimer = setTimeout(() => void remove(entry), idleMs);
    }
    try {
      const codex = await abortable(entry.connecting, signal);
      return { codex, release, [Symbol.asyncDispose]: release };
    } catch (error) {
      await release();
      throw error;
    }
  }

  async function close(): Promise<void> {
    isClosed = true;
    await Promise.all([...Array.from(entries, remove), ...closing]);
  }
  return { lease, close, [Symbol.asyncDispose]: close };
}

function closedError(): CodexError {
  return new CodexError("connection", "The connection pool is closed.");
}

async function connectAfter(crash: Crash | undefined, options: ConnectOptions): Promise<Codex> {
  if (crash) {
    // The old server must be gone first, with its commands and its hold on threads.
    await crash.closed;
    const pauses = RETRY_DELAYS.restart;
    const pause = pauses[Math.min(crash.streak, pauses.length - 1)] ?? 0;
    const remaining = Math.max(0, crash.time + pause - Date.now());
    // If the signal cuts the pause short, `connect` rejects with its reason.
    await sleep(remaining, undefined, { signal: options.signal }).catch(() => {});
  }
  return connect(options);
}

/** A copy to compare, in which an option that is `undefined` is absent, and only handlers are still functions. */
function identityOf({ handlers = {}, tap, env, ...options }: ConnectOptions): object {
  return {
    options: JSON.parse(JSON.stringify(options)),
    // Here `undefined` counts, since it removes a variable.
    env: { ...env },
    handlers: new Map(Object.entries(handlers).filter(([, handler]) => handler !== undefined)),
    isTapped: tap !== undefined,
  };
}
