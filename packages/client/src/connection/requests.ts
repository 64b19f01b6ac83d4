import { addAbortListener } from "node:events";
import type { ParamsOf, RequestMethod, ResultOf } from "@codex-harness/protocol";
import { CancellationTokenSource } from "vscode-jsonrpc/node";
import { retry } from "../async.ts";
import { LIMITS, RETRY_DELAYS } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import type { Rpc } from "./rpc.ts";

export interface RequestOptions {
  /** Stops the wait, which then rejects with the signal's reason. Codex may still act. */
  signal?: AbortSignal | undefined;
  /** In place of the connection's `requestTimeoutMs`. `Infinity` waits for ever. */
  timeoutMs?: number | undefined;
}

/** Params may be left out where the method needs none. */
export type RequestArguments<M extends RequestMethod> =
  null extends ParamsOf<M>
    ? [params?: ParamsOf<M> | Record<string, never>, options?: RequestOptions]
    : Record<string, never> extends ParamsOf<M>
      ? [params?: ParamsOf<M>, options?: RequestOptions]
      : [params: ParamsOf<M>, options?: RequestOptions];

export type Request = <M extends RequestMethod>(
  method: M,
  ...rest: RequestArguments<M>
) => Promise<ResultOf<M>>;

const LONGEST_TIMER = 2 ** 31 - 1;

/** Requests as callers want them: typed, timed, never too many at once, and resent on overload. */
export function createRequest(rpc: Rpc, defaultTimeoutMs: number): Request {
  const waiting: (() => void)[] = [];
  let inFlight = 0;

  async function send(
    method: string,
    params: unknown,
    cancel: CancellationTokenSource,
  ): Promise<unknown> {
    if (inFlight < LIMITS.requestsInFlight) inFlight++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return cancel.token.isCancellationRequested
        ? undefined
        : await rpc.request(method, params, cancel.token);
    } finally {
      const next = waiting.shift();
      if (next) next();
      else inFlight--;
    }
  }

  async function request(
    method: string,
    params?: unknown,
    options: RequestOptions = {},
  ): Promise<unknown> {
    const { signal, timeoutMs = defaultTimeoutMs } = options;
    signal?.throwIfAborted();
    const outcome = Promise.withResolvers<unknown>();
    const cancel = new CancellationTokenSource();
    const giveUp = (reason: unknown): void => {
      outcome.reject(reason);
      cancel.cancel();
    };
    using _listener = signal && addAbortListener(signal, () => giveUp(signal.reason));
    const timer = setTimeout(
      () => giveUp(timedOut(method, timeoutMs)),
      Math.min(timeoutMs, LONGEST_TIMER),
    );
    retry(() => send(method, params ?? {}, cancel), {
      delays: RETRY_DELAYS.overload,
      when: (error) => error instanceof CodexError && error.kind === "overloaded",
    }).then(outcome.resolve, outcome.reject);
    return await outcome.promise.finally(() => clearTimeout(timer));
  }
  return request as Request;
}

function timedOut(method: string, timeoutMs: number): CodexError {
  const cure = `Check that the app-server is healthy, or raise "requestTimeoutMs".`;
  return new CodexError(
    "timeout",
    `Codex did not answer ${method} within ${timeoutMs} ms. ${cure}`,
  );
}
