import { hash } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { isLocked, onFile } from "@codex-harness/database";

export interface LockOptions {
  /** Stops the wait, which then rejects. */
  signal?: AbortSignal | undefined;
  /** Called once, if the lock is held and there will be a wait, with how many in this process are ahead. A throw gives up. */
  onWait?: ((ahead: number) => void) | undefined;
}

export interface SessionLock extends Disposable {
  /** Safe to repeat. */
  release(): void;
}

const POLL_MS = 20;

export function fileNameOf(session: string): string {
  return hash("sha256", session);
}

/**
 * One lock for each session, across processes. Each is an operating-system lock on an empty file,
 * taken through SQLite, so it ends with its process however that ends, and needs no expiry.
 */
export class Locks {
  readonly #folder: string;
  /** This process's holder and waiters for each session, in the order that they asked. */
  readonly #queues: Map<string, Set<() => void>> = new Map();

  constructor(folder: string) {
    this.#folder = folder;
  }

  async acquire(session: string, { signal, onWait }: LockOptions = {}): Promise<SessionLock> {
    signal?.throwIfAborted();
    const queue = this.#queues.get(session) ?? new Set();
    const atFront = Promise.withResolvers<void>();
    const wake = (): void => atFront.resolve();
    this.#queues.set(session, queue.add(wake));
    let file: DatabaseSync | undefined;
    const release = (): void => {
      if (!queue.delete(wake)) return;
      file?.close();
      if (queue.size === 0) this.#queues.delete(session);
      else queue.values().next().value?.();
    };

    try {
      file = queue.size === 1 ? this.#tryLock(session) : undefined;
      signal?.addEventListener("abort", wake);
      if (!file) onWait?.(queue.size - 1);
      if (queue.values().next().value === wake) wake();
      await atFront.promise;
      signal?.throwIfAborted();
      while (!(file ??= this.#tryLock(session))) await sleep(POLL_MS, undefined, { signal });
      return { release, [Symbol.dispose]: release };
    } catch (error) {
      release();
      throw error;
    } finally {
      signal?.removeEventListener("abort", wake);
    }
  }

  #tryLock(session: string): DatabaseSync | undefined {
    const path = join(this.#folder, fileNameOf(session));
    return onFile(path, () => {
      const file = new DatabaseSync(path);
      try {
        file.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
        return file;
      } catch (error) {
        file.close();
        if (isLocked(error)) return undefined;
        throw error;
      }
    });
  }
}
