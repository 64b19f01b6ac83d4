import { addAbortListener } from "node:events";
import type { ParamsOf, RequestMethod, ResultOf } from "@codex-harness/protocol";
import { type CancellationToken, CancellationTokenSource } from "vscode-jsonrpc/node";
import { abortable, retry, within } from "../async.ts";
import { LIMITS, RETRY_DELAYS } from "../budgets.ts";
import { CodexError } from "../errors.ts";

export interface RequestOptions {
  /** Stops the wait, which then rejects with the signal's reason. Codex may still act. */
  signal?: AbortSignal | undefined;
  /** In place of the connection's `requestTimeoutMs`. `Infinity` waits for ever. */
  timeoutMs?: number | undefined;
  /** Goes ahead of the requests that wait for their turn, as those that stop a turn do. */
  urgent?: boolean | undefined;
  /** Like `signal`, but only for as long as the request waits for its turn. */
  cancelIfUnsent?: AbortSignal | undefined;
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

type Send = (method: string, params: unknown, token: CancellationToken) => Promise<unknown>;

/** Requests as callers want them: typed, timed, never too many at once, and resent on overload. */
export function createRequest(send: Send, defaultTimeoutMs: number): Request {
  const waiting = new Set<() => void>();
  let inFlight = 0;

  async function waitForPlace(method: string, signal: AbortSignal | undefined): Promise<void> {
    if (waiting.size >= LIMITS.requestsWaiting) throw tooMany(method);
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    waiting.add(resolve);
    using _ =
      signal &&
      addAbortListener(signal, () => {
        if (waiting.delete(resolve)) reject(signal.reason);
      });
    await promise;
  }

  function passOnPlace(): void {
    const [next] = waiting;
    if (next) {
      waiting.delete(next);
      next();
    } else inFlight--;
  }

  async function sendInTurn(
    method: string,
    params: unknown,
    token: CancellationToken,
    { timeoutMs = defaultTimeoutMs, cancelIfUnsent }: RequestOptions,
  ): Promise<unknown> {
    if (inFlight < LIMITS.requestsInFlight) inFlight++;
    else await waitForPlace(method, cancelIfUnsent);
    const answer = token.isCancellationRequested ? Promise.resolve() : send(method, params, token);
    // A request that may wait for longer, or for ever, keeps its place only for the usual time.
    const held = timeoutMs > defaultTimeoutMs ? within(answer, defaultTimeoutMs, () => {}) : answer;
    held.then(passOnPlace, passOnPlace);
    return answer;
  }

  async function request(
    method: string,
    params?: unknown,
    options: RequestOptions = {},
  ): Promise<unknown> {
    const { signal, timeoutMs = defaultTimeoutMs, urgent } = options;
    signal?.throwIfAborted();
    const cancel = new CancellationTokenSource();
    const attempt = urgent ? send : sendInTurn;
    const answered = retry(() => attempt(method, params ?? {}, cancel.token, options), {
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
