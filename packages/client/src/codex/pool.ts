import { setTimeout as sleep } from "node:timers/promises";
import { abortable } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import type { Codex } from "./codex.ts";
import { connect, type ConnectOptions } from "./connect.ts";
import { CodexError } from "../errors.ts";
import { requireRecentNode } from "../runtime.ts";
import { withSortedKeys } from "../sorted-keys.ts";

export interface Lease extends AsyncDisposable {
  readonly codex: Codex;
  /** Gives the connection back. Safe to repeat. */
  release(): Promise<void>;
}

export interface Pool extends AsyncDisposable {
  /**
   * Shares one connection among all callers whose options are equal, and replaces one that died,
   * after a pause that grows while they keep dying.
   * Functions do not count in the comparison: the first caller's `handlers` and `tap` serve all.
   */
  lease(options?: ConnectOptions): Promise<Lease>;
  /** Closes every connection, leased or not. */
  close(): Promise<void>;
}

interface Entry {
  connecting: Promise<Codex>;
  abandon: AbortController;
  leases: number;
  idle?: NodeJS.Timeout;
}

/** The last connection for some options, which ended by itself. */
interface Death {
  /** How many before it died young, in a row. */
  streak: number;
  at: number;
  gone: Promise<void>;
}

/** `idleMs` is how long a connection stays open after its last lease ends. */
export function createPool({ idleMs = 0 }: { idleMs?: number } = {}): Pool {
  requireRecentNode();
  const entries = new Map<string, Entry>();
  const deaths = new Map<string, Death>();
  const closing = new Set<Promise<void>>();
  let closed = false;

  function add(key: string, options: ConnectOptions): Entry {
    const abandon = new AbortController();
    for (const [each, { at }] of deaths) if (Date.now() - at > TIME.stable) deaths.delete(each);
    const last = deaths.get(key);
    const start = (): Promise<Codex> => connect({ ...options, signal: abandon.signal });
    const entry: Entry = {
      connecting: last ? backOff(last, abandon.signal).then(start) : start(),
      abandon,
      leases: 0,
    };
    entry.connecting.then(
      (codex) =>
        whenDead(codex, last, (death) => {
          if (entries.get(key) === entry) deaths.set(key, { ...death, gone: retire(key, entry) });
        }),
      () => retire(key, entry),
    );
    entries.set(key, entry);
    return entry;
  }

  async function retire(key: string, entry: Entry): Promise<void> {
    if (entries.get(key) !== entry) return;
    entries.delete(key);
    clearTimeout(entry.idle);
    entry.abandon.abort(closedError());
    const done = entry.connecting.then(
      (codex) => codex.close(),
      () => {},
    );
    closing.add(done);
    await done;
    closing.delete(done);
  }

  async function lease({ signal, ...options }: ConnectOptions = {}): Promise<Lease> {
    if (closed) throw closedError();
    signal?.throwIfAborted();
    const key = connectionKey(options);
    const entry = entries.get(key) ?? add(key, options);
    clearTimeout(entry.idle);
    entry.leases++;
    let released = false;
    async function release(): Promise<void> {
      if (released) return;
      released = true;
      if (--entry.leases > 0 || entries.get(key) !== entry) return;
      if (idleMs === 0) await retire(key, entry);
      else entry.idle = setTimeout(() => void retire(key, entry), idleMs);
    }
    try {
      return {
        codex: await abortable(entry.connecting, signal),
        release,
        [Symbol.asyncDispose]: release,
      };
    } catch (error) {
      await release();
      throw error;
    }
  }

  async function close(): Promise<void> {
    closed = true;
    await Promise.all([...[...entries].map(([key, entry]) => retire(key, entry)), ...closing]);
  }
  return { lease, close, [Symbol.asyncDispose]: close };
}

function closedError(): CodexError {
  return new CodexError("connection", "The connection pool is closed.");
}

function whenDead(
  codex: Codex,
  last: Death | undefined,
  note: (death: Omit<Death, "gone">) => void,
): void {
  const born = Date.now();
  const died = (): void => {
    const at = Date.now();
    note({ at, streak: last && at - born < TIME.stable ? last.streak + 1 : 0 });
  };
  if (codex.signal.aborted) died();
  else codex.signal.addEventListener("abort", died);
}

/** The old server must be gone first, with its commands and its hold on threads. */
async function backOff({ streak, at, gone }: Death, signal: AbortSignal): Promise<void> {
  const pause = RETRY_DELAYS.restart[Math.min(streak, RETRY_DELAYS.restart.length - 1)] ?? 0;
  await gone;
  await sleep(Math.max(0, at + pause - Date.now()), undefined, { signal }).catch(() => {});
}

function connectionKey({ handlers: _, tap, env = {}, ...options }: ConnectOptions): string {
  // JSON would drop a variable that is being removed.
  const variables = Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value ?? null]),
  );
  return JSON.stringify({ ...options, env: variables, tapped: tap !== undefined }, withSortedKeys);
}
