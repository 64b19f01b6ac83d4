import type { Step, TokenCounts } from "./reply.ts";

/** Holds the response open until the promise settles; with none, for ever. */
export function waits(until: Promise<unknown> = new Promise(() => {})): Step {
  return () => until;
}

/** Sets the token counts that this response reports. The default is 100 in and 10 out. */
export function uses(tokens: TokenCounts): Step {
  return (reply) => (reply.tokens = tokens);
}

/** Answers with an HTTP error. */
export function rejects(
  status: number,
  error: { message?: string; [field: string]: unknown } = {},
): Step {
  return (reply) => reply.reject(status, { message: `Scripted HTTP ${status}.`, ...error });
}

/** Starts a response, then fails it with an error code such as `context_length_exceeded`. */
export function fails(code: string, message: string = `Scripted ${code}.`): Step {
  return (reply) => {
    reply.emit("response.failed", { response: { error: { code, message } } });
    reply.cut();
  };
}

/** Drops the stream before the response completes, which makes Codex retry. */
export function cutsStream(): Step {
  return (reply) => reply.cut();
}
