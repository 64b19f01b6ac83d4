// A session has one owner. This process keeps a session's lease for as long as its thread is loaded,
// so no other process can change the session, or answer for its thread, in the meantime.
import { addAbortListener } from "node:events";
import { CodexError, messageOf } from "@codex-harness/client";
import { HolderSilentError, type Sessions, WaitingLines } from "@codex-harness/sessions";
import { LIMITS, TIME } from "../settings/budgets.ts";
import type { ThreadDetails } from "./details.ts";
import { GivenNotices } from "./given-notices.ts";
import { Session } from "./session.ts";

export interface TakeOptions {
  signal?: AbortSignal | undefined;
  /** Called if the session is at other work, here or in another process. */
  onWait?: (() => void) | undefined;
}

/** The sole use of a session, until it is disposed of. */
export interface SessionInUse extends AsyncDisposable {
  session: Session;
}

export class SessionOwner {
  readonly #store: Sessions<ThreadDetails>;
  readonly #lines: WaitingLines = new WaitingLines();
  readonly #givenNotices: GivenNotices = new GivenNotices();
  readonly #owned: Map<string, Session> = new Map();
  /** The sessions that nobody is using, the one idle longest first. Each has the timer and listeners that will release it. */
  readonly #idle: Map<Session, DisposableStack> = new Map();
  readonly #releasing: Set<Promise<void>> = new Set();
  #isClosed: boolean = false;

  constructor(store: Sessions<ThreadDetails>) {
    this.#store = store;
  }

  /** Waits for the session's earlier work in this process, and for another process to hand it over. */
  async take(name: string, { signal, onWait }: TakeOptions = {}): Promise<SessionInUse> {
    const waiting = this.#lines.length(name) - (this.#owned.has(name) ? 1 : 0);
    if (waiting >= LIMITS.queuedMessages) {
      throw new CodexError(
        "limit",
        `This session has ${LIMITS.queuedMessages} messages waiting already. Let some run first.`,
      );
    }
    const leaveLine = await this.#lines.join(name, { signal, onWait });
    try {
      const session = this.#owned.get(name) ?? (await this.#acquire(name, { signal, onWait }));
      this.#endIdleness(session);
      return { session, [Symbol.asyncDispose]: () => this.#putBack(session).finally(leaveLine) };
    } catch (error) {
      leaveLine();
      throw error;
    }
  }

  /** For when the servers are about to be stopped, which is faster than unloading each thread. */
  async releasePermissions(): Promise<void> {
    const sessions = [...this.#owned.values()];
    await Promise.all(sessions.map(async ({ loaded }) => loaded?.thread.releasePermissions()));
  }

  /** Releases every session that is not in use, and the others once they are put back. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const session of this.#idle.keys()) this.#releaseIfIdle(session);
    await Promise.all(this.#releasing);
  }

  async #acquire(name: string, options: TakeOptions): Promise<Session> {
    const lease = await this.#store
      .lock(name, { ...options, silenceMs: TIME.silentOwner })
      .catch((cause: unknown) => {
        if (!(cause instanceof HolderSilentError)) throw cause;
        throw new CodexError("busy", cause.message, { cause });
      });
    const session = new Session(name, lease, this.#givenNotices.of(name));
    this.#owned.set(name, session);
    return session;
  }

  async #putBack(session: Session): Promise<void> {
    const { loaded, lease } = session;
    const endings = [lease.wanted, lease.lost];
    if (!loaded || this.#isClosed || endings.some(({ aborted }) => aborted))
      return this.#release(session);

    const release = (): void => this.#releaseIfIdle(session);
    const idleMs = hasCommands(session) ? TIME.idleThreadWithCommands : TIME.idleThread;
    const triggers = new DisposableStack();
    triggers.adopt(setTimeout(release, idleMs), clearTimeout);
    for (const signal of endings) triggers.use(addAbortListener(signal, release));
    this.#idle.set(session, triggers);
    if (this.#idle.size <= LIMITS.idleThreads) return;
    // A thread that runs a command, such as a server for its user, is the last to go.
    const older = [...this.#idle.keys()].slice(0, -1);
    this.#releaseIfIdle(older.find((each) => !hasCommands(each)) ?? (older[0] as Session));
  }

  /** A session that is in use is dealt with when it is put back. */
  #releaseIfIdle(session: Session): void {
    if (!this.#endIdleness(session)) return;
    const released = this.#lines
      .join(session.name)
      .then((leaveLine) => this.#release(session).finally(leaveLine))
      .finally(() => this.#releasing.delete(released));
    this.#releasing.add(released);
  }

  /** Call it at the front of the session's line. */
  async #release(session: Session): Promise<void> {
    if (this.#owned.get(session.name) !== session) return;
    this.#endIdleness(session);
    // The thread goes first, since Codex lets only one process at a time have it loaded.
    await session.unload().catch((error: unknown) => {
      process.emitWarning(`The thread of "${session.name}" was not unloaded: ${messageOf(error)}`);
    });
    await session.lease.release();
    this.#owned.delete(session.name);
  }

  /** Returns whether the session was idle. */
  #endIdleness(session: Session): boolean {
    this.#idle.get(session)?.dispose();
    return this.#idle.delete(session);
  }
}

function hasCommands({ loaded }: Session): boolean {
  return loaded?.thread.hasBackgroundCommands ?? false;
}
