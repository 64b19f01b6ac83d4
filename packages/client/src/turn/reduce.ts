// Folds Codex's notifications into a turn's events and ending. Pure: a race is tested as an array.
import type { ServerNotification, ThreadStatus, Turn as WireTurn } from "@codex-harness/protocol";
import { turnFailure } from "../classify.ts";
import type { Failure } from "../errors.ts";
import type { TurnEvent } from "./events.ts";
import { itemCompleted, itemStarted, reasoningDelta, textDelta } from "./reduce-items.ts";
import { type Transition, type TurnProgress, withWaiting } from "./progress.ts";
import type { Ending } from "./turn.ts";
import { addUsage } from "./usage.ts";

const UNLOADED: Failure = {
  kind: "connection",
  message: "Codex unloaded the thread during the turn.",
};

/** `subAgent` is the thread that the notification is about, when that is not the turn's own. */
export function reduce(
  state: TurnProgress,
  notification: ServerNotification,
  subAgent?: string,
): Transition {
  if (subAgent) return reduceWork(state, notification, subAgent);
  // Items of an earlier turn, such as its background commands, can complete during this one.
  const { turnId } = notification.params as { turnId?: string | null };
  if (state.ending || (turnId && turnId !== state.turnId)) return [state, []];

  const { method, params } = notification;
  switch (method) {
    case "item/agentMessage/delta":
      return textDelta(state, params.itemId, params.delta);
    case "item/reasoning/summaryTextDelta":
    case "item/reasoning/textDelta":
      return reasoningDelta(state, params.itemId, params.delta);
    case "item/reasoning/summaryPartAdded":
      return [
        state,
        params.summaryIndex > 0
          ? [{ type: "reasoning", itemId: params.itemId, delta: "\n\n" }]
          : [],
      ];
    case "turn/started":
      return turnStarted(state, params.threadId, params.turn.id);
    case "turn/completed":
      return [
        params.turn.id === state.turnId ? { ...state, ending: endingOf(params.turn) } : state,
        [],
      ];
    case "turn/plan/updated": {
      const text = params.explanation && { text: params.explanation };
      return [state, [{ type: "plan", steps: params.plan, ...text }]];
    }
    case "thread/status/changed": {
      const blockedOn = blockerOf(params.status);
      return blockedOn === state.blockedOn
        ? [state, []]
        : withWaiting([{ ...state, blockedOn }, []]);
    }
    case "thread/tokenUsage/updated": {
      const usage = addUsage(state.usage, state.threadTokens?.total, params.tokenUsage);
      return [{ ...state, usage, threadTokens: params.tokenUsage }, [{ type: "usage", usage }]];
    }
    case "thread/closed":
      return [connectionLost(state, UNLOADED), []];
    case "error":
      // An error that is not retried comes again in `turn/completed`.
      return params.willRetry
        ? withWaiting([state, [notice(turnFailure(params.error).message)]], "retry")
        : [state, []];
    case "warning":
      return [state, [notice(params.message)]];
    case "model/rerouted":
      return [
        state,
        [notice(`Codex moved this turn from ${params.fromModel} to ${params.toModel}.`)],
      ];
    default:
      return reduceWork(state, notification, undefined);
  }
}

function turnStarted(state: TurnProgress, threadId: string, announcedId: string): Transition {
  if (state.announcedId || (state.kind === "message" && announcedId !== state.turnId))
    return [state, []];
  const next = { ...state, announcedId, turnId: state.turnId || announcedId };
  const waiting: TurnEvent = { type: "waiting", on: state.waitingOn };
  if (state.firstTurnId) return [next, [waiting]];
  return [next, [{ type: "started", threadId, turnId: next.turnId }, waiting]];
}

/** What the turn and its sub-agents have in common: tools, and the checks around them. */
function reduceWork(
  state: TurnProgress,
  { method, params }: ServerNotification,
  subAgent: string | undefined,
): Transition {
  const origin = subAgent ? { subAgent } : {};
  switch (method) {
    case "item/started":
      return itemStarted(state, params.item, subAgent);
    case "item/completed":
      return itemCompleted(state, params.item, subAgent);
    case "item/commandExecution/outputDelta":
      return [
        state,
        [{ type: "tool", phase: "output", id: params.itemId, delta: params.delta, ...origin }],
      ];
    case "item/autoApprovalReview/completed": {
      const { status, riskLevel: risk, rationale } = params.review;
      const toolCallId = params.targetItemId;
      const details = {
        ...(toolCallId && { toolCallId }),
        ...(risk && { risk }),
        ...(rationale && { rationale }),
      };
      return [state, [{ type: "review", status, ...details, ...origin }]];
    }
    case "hook/started":
    case "hook/completed": {
      const phase = method === "hook/started" ? "start" : "end";
      return [
        state,
        [{ type: "hook", phase, name: params.run.eventName, status: params.run.status, ...origin }],
      ];
    }
    default:
      return [state, []];
  }
}

/** Ends a turn that Codex can no longer report on. A finished answer is not thrown away. */
export function connectionLost(state: TurnProgress, error: Failure): TurnProgress {
  if (state.ending) return state;
  const ending: Ending = hasFinalAnswer(state)
    ? { status: "completed" }
    : { status: "failed", error };
  return { ...state, ending };
}

export function hasFinalAnswer({ answer, tools, messages }: TurnProgress): boolean {
  return answer?.final === true && tools.size === 0 && messages.size === 0;
}

/** The `end` of each tool call that Codex left open, so that every `start` has one. */
export function unfinishedTools({ tools }: TurnProgress): TurnEvent[] {
  return [...tools.values()].map(({ call, subAgent }) => ({
    type: "tool",
    phase: "end",
    ...call,
    status: "unfinished",
    output: "",
    ...(subAgent && { subAgent }),
  }));
}

function endingOf({ status, error }: WireTurn): Ending {
  return status === "completed" || status === "interrupted"
    ? { status }
    : { status: "failed", error: turnFailure(error) };
}

function blockerOf(status: ThreadStatus): TurnProgress["blockedOn"] {
  const flags = status.type === "active" ? status.activeFlags : [];
  if (flags.includes("waitingOnApproval")) return "approval";
  return flags.includes("waitingOnUserInput") ? "user" : undefined;
}

function notice(message: string): TurnEvent {
  return { type: "notice", message };
}
