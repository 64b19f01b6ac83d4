import { addAbortListener } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Settles as `work` does, or rejects with the signal's reason if that comes first. */
export async function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  const aborted = Promise.withResolvers<never>();
  using _ = addAbortListener(signal, () => aborted.reject(signal.reason));
  return await Promise.race([work, aborted.promise]);
}

interface RetryOptions {
  delays: readonly number[];
  when(error: unknown): boolean;
  signal?: AbortSignal | undefined;
}

export async function retry<T>(attempt: () => Promise<T>, options: RetryOptions): Promise<T> {
  for (const delay of options.delays) {
    try {
      return await attempt();
    } catch (error) {
      if (!options.when(error)) throw error;
    }
    // Jitter, so that callers who collided once do not collide again.
    await abortable(sleep(delay * (0.5 + Math.random())), options.signal);
  }
  return attempt();
}

/** Calls a caller's listener. Its bug must not stop the connection that other turns share. */
export function callListener<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    process.emitWarning(error instanceof Error ? error : String(error));
  }
}

const LONGEST_TIMER = 2 ** 31 - 1;

/** Settles as `work` does, or rejects with `error()` once `ms` have passed. */
export async function within<T>(work: Promise<T>, ms: number, error: () => unknown): Promise<T> {
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(error()), Math.min(ms, LONGEST_TIMER));
  return Promise.race([work, late.promise]).finally(() => clearTimeout(timer));
}
