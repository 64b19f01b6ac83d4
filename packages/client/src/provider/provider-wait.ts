// Decides, for one thread, when its provider has been silent or out of reach for too long.
// It is pure, so a race is tested as an array.
//
// Codex says nothing when it sends a request, or when the response begins. It announces a reasoning
// or message item, and from then on its own idle limit, which sees every byte, is the better judge.
import type { ServerNotification, ThreadItem, TurnError } from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import { statusOf, turnFailure } from "../classify.ts";
import type { Failure } from "../errors.ts";
import { toolCallOf } from "../turn/tool-items.ts";
import {
  couldNotConnect,
  fallbackCauseOf,
  isIdleTimeout,
  isRefreshRefused,
} from "../error-prose.ts";

export interface ProviderLimits {
  silenceMs: number;
  unreachableMs: number;
}

export interface ProviderWait {
  /**
   * `requesting`: as far as notifications show, a request is out and nothing has come back.
   * `writing`: a message is open, and we see its deltas. `reasoning` and `responding`: the response
   * has begun. `working`: a tool that has no item was found at work.
   */
  readonly phase: "idle" | "requesting" | "writing" | "reasoning" | "responding" | "working";
  /** How long this request has been quiet. It is negative while Codex may be pausing before a retry. */
  readonly quietMs: number;
  /** The time and the silences since the last response that was completed. */
  readonly stalledMs: number;
  readonly silences: number;
  /** Attempts to connect have been failing for this long. */
  readonly outage: { cause: string; forMs: number; seenByCodex: boolean } | undefined;
  /** Our own attempt to connect got through, so there is no need to make another. */
  readonly reachable: boolean;
  /** The tools, hooks and questions that the thread waits on in place of the provider. */
  readonly pauses: ReadonlySet<string>;
  readonly totalTokens: number;
}

export type WaitInput =
  | { type: "notification"; notification: ServerNotification }
  /** `typed` says that the open message has grown. It is absent if its deltas do not reach us. */
  | { type: "tick"; ms: number; typed?: boolean | undefined }
  /** Answers `check`. `unknown`: the thread may be polling a command, and nothing shows whether it is. */
  | { type: "checked"; found: "working" | "waiting" | "unknown" }
  /** Answers `probe`. */
  | { type: "probed"; found: "reachable" | "refused" | "noAnswer" }
  /** Notifications were missed. */
  | { type: "gap" };

export type WaitAction =
  /** Find out whether a tool that has no item is at work. */
  | { type: "check" }
  /** Try to connect to the provider. */
  | { type: "probe" }
  /** The provider refused the token, in a way that does not make Codex ask for another. */
  | { type: "refreshToken" }
  /** The first silence. `failure` is for a request that then cannot be sent again. */
  | { type: "retry"; failure: Failure }
  | { type: "giveUp"; failure: Failure };

type Step = [ProviderWait, WaitAction?];

export const NOT_WAITING: ProviderWait = {
  phase: "idle",
  quietMs: 0,
  stalledMs: 0,
  silences: 0,
  outage: undefined,
  reachable: false,
  pauses: new Set(),
  totalTokens: 0,
};

const NEW_REQUEST = {
  phase: "requesting",
  quietMs: 0,
  outage: undefined,
  reachable: false,
} as const;
const PROGRESS = { stalledMs: 0, silences: 0 } as const;
/** The pause for an approval or a question, which Codex reports in the thread's status. */
const PERSON = "person";

export function advance(wait: ProviderWait, input: WaitInput, limits: ProviderLimits): Step {
  if (input.type === "notification") return notified(wait, input.notification, limits);
  if (wait.phase === "idle") return [wait];
  switch (input.type) {
    case "tick":
      return ticked(wait, input, limits);
    case "checked":
      return checked(wait, input.found, limits);
    case "probed":
      return probed(wait, input.found, limits);
    case "gap": {
      // The deltas of a message with a hole in it are dropped, and a pause may have ended unseen.
      const phase = wait.phase === "writing" ? "responding" : wait.phase;
      return [{ ...wait, phase, quietMs: 0, outage: undefined, pauses: new Set() }];
    }
  }
}

function notified(
  wait: ProviderWait,
  { method, params }: ServerNotification,
  limits: ProviderLimits,
): Step {
  if (method === "turn/started") return [{ ...wait, ...NEW_REQUEST, pauses: new Set() }];
  if (wait.phase === "idle") return [wait];
  switch (method) {
    case "turn/completed":
      // An interrupted turn may be one that we are about to try again.
      return [{ ...wait, ...(params.turn.status !== "interrupted" && PROGRESS), phase: "idle" }];
    case "item/started":
      return [itemStarted(wait, params.item)];
    case "item/completed":
      return [itemCompleted(wait, params.item)];
    case "hook/started":
    case "hook/completed":
      return [withPause(wait, params.run.id, method === "hook/started")];
    case "thread/status/changed": {
      const { status } = params;
      return [withPause(wait, PERSON, status.type === "active" && status.activeFlags.length > 0)];
    }
    case "thread/tokenUsage/updated": {
      // Codex repeats its last report when an attempt fails.
      const { totalTokens } = params.tokenUsage.total;
      if (totalTokens === wait.totalTokens) return [wait];
      return [{ ...wait, ...NEW_REQUEST, ...PROGRESS, totalTokens }];
    }
    case "error": {
      const { error, willRetry } = params;
      const cause = { ...error, message: error.additionalDetails ?? error.message };
      return willRetry ? retried(wait, cause, limits) : [wait];
    }
    case "warning": {
      const message = fallbackCauseOf(params.message);
      if (!message) return [wait];
      // Some proxies never answer a WebSocket's handshake. HTTP may work, so it gets its own attempt.
      const [next, action] = retried(wait, { message }, { ...limits, unreachableMs: Infinity });
      return action ? [next, action] : [{ ...next, quietMs: 0 }];
    }
    default:
      return [wait];
  }
}

function itemStarted(wait: ProviderWait, item: ThreadItem): ProviderWait {
  const answered = { ...wait, quietMs: 0, outage: undefined };
  switch (item.type) {
    case "reasoning":
      return { ...answered, phase: "reasoning" };
    case "agentMessage":
      // An async message is a tool's doing, and no part of a response.
      return item.delivery === "async" ? wait : { ...answered, phase: "writing" };
    case "plan":
    case "webSearch":
      return { ...answered, phase: "responding" };
    case "userMessage":
    case "hookPrompt":
    case "contextCompaction":
      return { ...wait, phase: "requesting", quietMs: 0 };
    default:
  }
  const call = toolCallOf(item);
  if (!call) return wait;
  // A request follows a tool call, and in a review no usage report says so. While the model is
  // reasoning, though, the call can only be that of a script in the background.
  const next = wait.phase === "reasoning" ? wait : { ...wait, ...NEW_REQUEST, ...PROGRESS };
  // A command may stay open in the background while the model is asked again.
  return call.kind === "command" ? next : withPause(next, item.id, true);
}

function itemCompleted(wait: ProviderWait, item: ThreadItem): ProviderWait {
  const ends = { reasoning: "reasoning", writing: "agentMessage" }[wait.phase as string];
  if (item.type === ends) return { ...wait, phase: "responding" };
  return toolCallOf(item) ? { ...withPause(wait, item.id, false), quietMs: 0 } : wait;
}

function withPause(wait: ProviderWait, id: string, open: boolean): ProviderWait {
  if (wait.pauses.has(id) === open) return wait;
  const pauses = new Set(wait.pauses);
  if (open) pauses.add(id);
  else pauses.delete(id);
  return { ...wait, pauses, quietMs: 0 };
}

/** An attempt of Codex's has failed, and it makes another. */
function retried(wait: ProviderWait, error: TurnError, limits: ProviderLimits): Step {
  const { message } = error;
  const next = { ...wait, ...NEW_REQUEST };
  const failure = turnFailure({ message }, true);
  if (failure.kind === "policy" || isRefreshRefused(message)) return giveUp(wait, failure);
  if (statusOf(error) === 401) return [next, { type: "refreshToken" }];
  if (isIdleTimeout(message)) {
    // On a WebSocket, Codex does not report its first retry. Only the time shows whether that one
    // was for a silence too, and whether Codex's limit is much shorter than ours.
    const isSecond = wait.silences > 0 || message.includes("websocket");
    if (isSecond && wait.stalledMs >= 1.5 * limits.silenceMs)
      return giveUp(wait, silence(limits, 2));
    return [{ ...next, silences: wait.silences + 1 }];
  }
  if (!couldNotConnect(message) || statusOf(error)) return [next];
  // Codex's first error names the cause, such as a refusal. Its later ones are vaguer.
  const cause = wait.outage?.seenByCodex ? wait.outage.cause : failure.message;
  const outage = { cause, forMs: wait.outage?.forMs ?? 0, seenByCodex: true };
  return stillUnreachable({ ...next, outage, quietMs: -TIME.longestRetryPause }, limits);
}

function ticked(
  before: ProviderWait,
  { ms, typed }: Extract<WaitInput, { type: "tick" }>,
  limits: ProviderLimits,
): Step {
  if (before.pauses.size > 0) return [before];
  const wait = {
    ...before,
    quietMs: before.phase === "writing" && typed !== false ? 0 : before.quietMs + ms,
    stalledMs: before.stalledMs + ms,
    outage: before.outage && { ...before.outage, forMs: before.outage.forMs + ms },
  };
  const { phase, quietMs, outage, reachable } = wait;
  if (phase === "reasoning" || phase === "responding") return [wait];
  if (quietMs >= limits.silenceMs)
    return phase === "writing" ? silent(wait, limits) : [wait, { type: "check" }];
  const inDoubt = outage !== undefined || quietMs >= probeMsOf(limits);
  return phase === "requesting" && inDoubt && !reachable ? [wait, { type: "probe" }] : [wait];
}

/** How long a request is quiet before we try to connect, and how long that attempt may take. */
export function probeMsOf({ unreachableMs }: ProviderLimits): number {
  return Math.min(unreachableMs / 6, TIME.providerProbe);
}

function checked(
  wait: ProviderWait,
  found: "working" | "waiting" | "unknown",
  limits: ProviderLimits,
): Step {
  if (wait.phase !== "requesting" && wait.phase !== "working") return [wait];
  if (found === "working") return [{ ...wait, ...NEW_REQUEST, ...PROGRESS, phase: "working" }];
  // The tool has ended since the last check, and nothing says how long ago.
  if (wait.phase === "working") return [{ ...wait, ...NEW_REQUEST }];
  const limit = limits.silenceMs + (found === "unknown" ? TIME.longestCommandPoll : 0);
  return wait.quietMs >= limit ? silent(wait, limits) : [wait];
}

function probed(
  wait: ProviderWait,
  found: "reachable" | "refused" | "noAnswer",
  limits: ProviderLimits,
): Step {
  if (wait.phase !== "requesting") return [wait];
  const known = wait.outage?.seenByCodex ? wait.outage : undefined;
  // Codex would have reported a refusal at once, so its request got through before that began.
  if (found === "reachable" || (found === "refused" && !known))
    return [{ ...wait, reachable: true, outage: known }];
  const cause = "connecting timed out";
  const outage = wait.outage ?? { cause, forMs: probeMsOf(limits), seenByCodex: false };
  return stillUnreachable({ ...wait, outage }, limits);
}

/** Only an attempt that has just failed ends a turn. The time alone would cut one that got through. */
function stillUnreachable(wait: ProviderWait, { unreachableMs }: ProviderLimits): Step {
  if (!wait.outage || wait.outage.forMs < unreachableMs) return [wait];
  const message = `The model's provider could not be reached for ${unreachableMs / 1000} s (${wait.outage.cause}). Check the network and the provider's address.`;
  return giveUp(wait, { kind: "connection", source: "provider", message });
}

function silent(wait: ProviderWait, limits: ProviderLimits): Step {
  if (wait.silences > 0) return giveUp(wait, silence(limits, 2));
  return [
    { ...wait, ...NEW_REQUEST, silences: 1 },
    { type: "retry", failure: silence(limits, 1) },
  ];
}

function silence({ silenceMs }: ProviderLimits, times: 1 | 2): Failure {
  const duration = `${silenceMs / 1000} s${times === 2 ? ", twice over" : ""}`;
  const message = `The model's provider took the request, but sent nothing for ${duration}. Try again later.`;
  return { kind: "timeout", source: "provider", message };
}

function giveUp(wait: ProviderWait, failure: Failure): Step {
  return [
    { ...wait, ...PROGRESS, phase: "idle" },
    { type: "giveUp", failure },
  ];
}
