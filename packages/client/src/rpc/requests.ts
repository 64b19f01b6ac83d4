import type { ParamsOf, RequestMethod, ResultOf } from "@codex-harness/protocol";
import { CancellationTokenSource } from "vscode-jsonrpc/node";
import { abortable, retry, within } from "../async.ts";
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
    else if (waiting.length >= LIMITS.requestsWaiting) throw tooMany(method);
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
    const cancel = new CancellationTokenSource();
    const answered = retry(() => send(method, params ?? {}, cancel), {
      delays: RETRY_DELAYS.overload,
      when: (error) => error instanceof CodexError && error.kind === "overloaded",
    });
    try {
      return await within(abortable(answered, signal), timeoutMs, () =>
        timedOut(method, timeoutMs),
      );
    } catch (error) {
      cancel.cancel();
      throw error;
    }
  }
  return request as Request;
}

function tooMany(method: string): CodexError {
  return new CodexError(
    "limit",
    `${method} was not sent: ${LIMITS.requestsWaiting} requests are waiting already. Send fewer at once.`,
  );
}

export function timedOut(method: string, timeoutMs: number): CodexError {
  const cure = `Check that the app-server is healthy, or raise "requestTimeoutMs".`;
  return new CodexError(
    "timeout",
    `Codex did not answer ${method} within ${timeoutMs} ms. ${cure}`,
  );
}
