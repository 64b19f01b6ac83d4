import type { Attempt } from "./sdk.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Aborts on Stop, or once the attempt's time is up. `AbortSignal.timeout` cannot be cancelled, and
 * would hold the gateway's context of each turn for the two days that it allows by default.
 */
export function deadlineOf({
  abortSignal,
  timeoutMs,
}: Attempt): Disposable & { signal: AbortSignal } {
  const timeUp = new AbortController();
  const expire = (): void =>
    timeUp.abort(new DOMException("The gateway's time for the turn is up.", "TimeoutError"));
  const timer =
    timeoutMs > 0 && timeoutMs <= LONGEST_TIMER_MS ? setTimeout(expire, timeoutMs) : undefined;
  return {
    signal: AbortSignal.any([timeUp.signal, ...(abortSignal ? [abortSignal] : [])]),
    [Symbol.dispose]: () => clearTimeout(timer),
  };
}
