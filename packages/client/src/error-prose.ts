// Codex gives most of a provider's errors the code `other`, so its wording is all that tells them apart.
import type { ErrorKind } from "./errors.ts";

const COMPACTION_PREFIX = /^Error running remote compact task: /;
/** Codex puts this before a broken stream, and also before any error that the provider sends in one. */
const STREAM_PREFIX = /^stream disconnected before completion: /;

const POLICY =
  /invalid[ _]prompt|content_filter|moderation_blocked|policy_violation|(usage|content|safety|management) (polic|system|filter)|\bflagged\b|region, or territory/i;
const LOGIN =
  /auth refresh|refresh token|could not be refreshed|Missing environment variable|unauthorized \(401\)|workspace missing|(sign|log) ?in (again|required)/i;
const NO_CONNECTION =
  /Connection (failed|refused)|error sending request|request timed out|lookup address|is unreachable|No route to host|Proxy connection/i;
const BROKEN_CONNECTION =
  /stream closed|websocket|os error|(IO|Transport|network|TLS|URL) error|error decoding|certificate|Connection (closed|reset)/i;
const BAD_REQUEST = /encrypted[ _]content|invalid|unsupported|not supported|not [^.]*\bvalid/i;
/** How a technical complaint begins, as against a sentence that is meant for the user. */
const TECHNICAL =
  /^(?![A-Z])|^(Bad|Error|Image|Incomplete|Invalid|Missing|Un(expected|known|recognized|supported))\b|\baudio\b|encrypted[ _]content/;
const CODEX_FAULT =
  /^(Fatal error|[Ff]ailed to|internal error|duplicate tool|unsupported operation|spawn failed)|os error/;

export function isPolicyRefusal(message: string): boolean {
  return POLICY.test(message);
}

/** Whether an attempt got no connection at all, as against one that broke later. */
export function couldNotConnect(message: string): boolean {
  return NO_CONNECTION.test(message);
}

/** Whether Codex's own idle limit ran out. */
export function isIdleTimeout(message: string): boolean {
  return /idle timeout (waiting|sending)/.test(message);
}

/** Whether the client, asked by Codex for a new ChatGPT token, gave none. */
export function isRefreshRefused(message: string): boolean {
  return message.includes("auth refresh request failed");
}

/** Whether the check of the account, which Codex makes with ChatGPT's backend before a request, failed. */
export function isAccountCheckFailure(message: string): boolean {
  return /workspace routing discovery (failed|timed out)/.test(message);
}

/** Whether the provider took the request, and only its response fell short. */
export function isIncompleteResponse(message: string): boolean {
  return message.includes("Incomplete response returned");
}

/** The cause in Codex's warning that it tries the request again over HTTP, if this is that warning. */
export function fallbackCauseOf(warning: string): string | undefined {
  return /^Falling back from WebSockets to HTTPS transport\. (.*)/s.exec(warning)?.[1];
}

/** Codex 0.154 gives an HTTP status in prose alone. */
export function statusIn(message: string): number | undefined {
  const status = /^unexpected status (\d{3})/.exec(message.replace(COMPACTION_PREFIX, ""))?.[1];
  return status ? Number(status) : undefined;
}

/** The kind of an error that has neither a code nor a status. `retried` says that Codex tries again. */
export function kindOfProse(whole: string, retried: boolean): ErrorKind {
  const message = whole.replace(COMPACTION_PREFIX, "");
  // This is the body of a 400, whose words are the provider's and could be anything.
  if (/^\s*[{<]/.test(message)) return "model";
  if (LOGIN.test(message)) return "auth";
  if (isAccountCheckFailure(message)) return "overloaded";
  if (isIdleTimeout(message)) return "timeout";
  if (couldNotConnect(message)) return "connection";
  if (retried || STREAM_PREFIX.test(message)) {
    if (BROKEN_CONNECTION.test(message)) return "connection";
    return BAD_REQUEST.test(message) ? "model" : "overloaded";
  }
  if (CODEX_FAULT.test(message)) return "internal";
  // Codex unwraps the provider's sentence, and drops its code, for the refusals that are on policy.
  return TECHNICAL.test(message) ? "model" : "policy";
}

/** The message, with the provider's own words in place of the JSON that Codex passed on as it came. */
export function readable(message: string): string {
  if (isAccountCheckFailure(message))
    return `ChatGPT's account service did not answer (${message}). Try again later.`;
  const reallyBroke =
    (BROKEN_CONNECTION.test(message) && !couldNotConnect(message)) || isIdleTimeout(message);
  return (reallyBroke ? message : message.replace(STREAM_PREFIX, "")).replace(/\{.*\}/s, (json) => {
    try {
      return wordsOf(JSON.parse(json)) || json;
    } catch {
      return json;
    }
  });
}

function wordsOf(body: unknown): string {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return body.map(wordsOf).filter(Boolean).join("; ");
  if (!body || typeof body !== "object") return "";
  const { error, detail, message, msg, code } = body as Record<string, unknown>;
  return [message, error, detail, msg, code].map(wordsOf).find(Boolean) ?? "";
}
