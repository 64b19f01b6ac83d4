import type { Headers, Step, TokenCounts } from "./reply.ts";

/** Holds the response open until the promise settles; with none, for ever. */
export function waits(until: Promise<unknown> = new Promise(() => {})): Step {
  return () => until;
}

/** Sets the token counts that this response reports. The default is 100 in and 10 out. */
export function uses(tokens: TokenCounts): Step {
  return (reply) => (reply.tokens = tokens);
}

/** Reports how much of one of the account's usage limits is spent. `resetsAt` is in milliseconds. */
export function reportsLimit(usedPercent: number, resetsAt: number, name: string = "codex"): Step {
  const primary = {
    used_percent: usedPercent,
    window_minutes: 300,
    reset_at: Math.round(resetsAt / 1000),
  };
  return (reply) =>
    reply.emit("codex.rate_limits", { metered_limit_name: name, rate_limits: { primary } });
}

/** Answers with an HTTP error. */
export function rejects(
  status: number,
  error: { message?: string; [field: string]: unknown } = {},
  headers: Headers = {},
): Step {
  return (reply) =>
    reply.reject(status, { message: `Scripted HTTP ${status}.`, ...error }, headers);
}

/** Starts a response, then fails it with an error code such as `context_length_exceeded`. */
export function fails(code: string, message: string = `Scripted ${code}.`): Step {
  return (reply) => reply.endWith("response.failed", { error: { code, message } });
}

/** Drops the stream before the response completes, which makes Codex retry. */
export function cutsStream(): Step {
  return (reply) => reply.cut();
}
