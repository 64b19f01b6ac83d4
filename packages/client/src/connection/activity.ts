import { abortable } from "../async.ts";

/** `starting`: a sub-agent that was spawned and has not begun its turn yet. */
export type Activity = { phase: "idle" | "starting" } | { phase: "running"; turnId?: string };

/** Which threads are at work. */
export class ThreadActivity {
  readonly #threads: Map<string, Activity> = new Map();
  readonly #waiters: Set<() => void> = new Set();
  readonly #onRest: (threadId: string) => void;

  /** `onRest` is called whenever a thread is found idle, or is forgotten. */
  constructor(onRest: (threadId: string) => void) {
    this.#onRest = onRest;
  }

  of(threadId: string): Activity {
    return this.#threads.get(threadId) ?? { phase: "idle" };
  }

  knows(threadId: string): boolean {
    return this.#threads.has(threadId);
  }

  set(threadId: string, activity: Activity | undefined): void {
    if (activity) this.#threads.set(threadId, activity);
    else this.#threads.delete(threadId);
    if (!activity || activity.phase === "idle") this.#onRest(threadId);
    for (const check of this.#waiters) check();
  }

  /** Resolves once `condition` holds. It is checked whenever a thread's activity changes. */
  async until(condition: () => boolean, signal: AbortSignal): Promise<void> {
    if (condition()) return;
    const met = Promise.withResolvers<void>();
    const check = (): void => {
      if (condition()) met.resolve();
    };
    this.#waiters.add(check);
    await abortable(met.promise, signal).finally(() => this.#waiters.delete(check));
  }
}
