import type { Lease, Thread } from "@codex-harness/client";
import type { ThreadPolicy } from "@codex-harness/policy";
import type { ThreadSandbox } from "@codex-harness/sandbox";
import type { MirrorMemo } from "@codex-harness/transcript-mirror";
import { LIMITS, TIME } from "../budgets.ts";

/** What is known of a thread for as long as it stays loaded, when nobody else can write to it. */
export interface Memo extends MirrorMemo {
  /** It has a trace of model requests, to delete when it closes. */
  captured?: boolean;
  /** What the user has been told of the tools that were left out. */
  toolNotices?: string[];
}

export interface WarmThread {
  thread: Thread;
  lease: Lease;
  threadPolicy: ThreadPolicy;
  sandbox: ThreadSandbox;
  memo: Memo;
  /** Everything that Codex takes only when it loads a thread. A change needs a reload. */
  loadedWith: string;
}

/** The threads kept open between turns, so that a warm turn costs one round trip. */
export class WarmThreads {
  readonly #idle: Map<string, WarmThread & { timer: NodeJS.Timeout }> = new Map();

  /** Removes the session's thread from here. The caller must `keep` or `unload` it. */
  take(session: string): WarmThread | undefined {
    const warm = this.#idle.get(session);
    clearTimeout(warm?.timer);
    this.#idle.delete(session);
    return warm;
  }

  keep(session: string, warm: WarmThread): void {
    const idleMs = warm.thread.hasBackgroundCommands
      ? TIME.idleThreadWithCommands
      : TIME.idleThread;
    this.#idle.set(session, {
      ...warm,
      timer: setTimeout(() => void unload(this.take(session)), idleMs),
    });
    if (this.#idle.size <= LIMITS.idleThreads) return;
    // The map is in order of last use. A thread that runs a server for its user goes last.
    const older = [...this.#idle].slice(0, -1);
    const [victim] =
      older.find(([, { thread }]) => !thread.hasBackgroundCommands) ?? older[0] ?? [];
    if (victim !== undefined) void unload(this.take(victim));
  }

  /** For when their servers are about to be stopped, which is faster than unloading each. */
  async releasePermissions(): Promise<void> {
    await Promise.all([...this.#idle.values()].map(({ thread }) => thread.releasePermissions()));
  }

  async unloadAll(): Promise<void> {
    await Promise.all([...this.#idle.keys()].map((session) => unload(this.take(session))));
  }
}

export async function unload(warm: WarmThread | undefined): Promise<void> {
  await warm?.thread.close();
  await warm?.lease.release();
}
