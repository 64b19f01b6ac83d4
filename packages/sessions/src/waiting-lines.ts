import { addAbortListener } from "node:events";
import type { LockOptions } from "./types.ts";

/** Lets the callers in one process use each name one at a time, in the order that they asked. */
export class WaitingLines {
  /** For each name, a function for every caller that tells it to go ahead. The first has its turn now. */
  readonly #lines: Map<string, Set<() => void>> = new Map();

  /** How many callers have the name or wait for it. */
  length(name: string): number {
    return this.#lines.get(name)?.size ?? 0;
  }

  /** Resolves at the front of the line, with a function that leaves it. */
  async join(name: string, { signal, onWait }: LockOptions = {}): Promise<() => void> {
    signal?.throwIfAborted();
    const line = this.#lines.get(name) ?? new Set();
    const { promise: atFront, resolve: goAhead, reject } = Promise.withResolvers<void>();
    this.#lines.set(name, line.add(goAhead));
    const leave = (): void => {
      if (!line.delete(goAhead)) return;
      const [next] = line;
      if (next) next();
      else this.#lines.delete(name);
    };
    if (line.size === 1) return leave;
    try {
      onWait?.(line.size - 1);
      using _ = signal && addAbortListener(signal, () => reject(signal.reason));
      await atFront;
      return leave;
    } catch (error) {
      leave();
      throw error;
    }
  }
}
