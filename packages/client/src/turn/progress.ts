import type { ThreadTokenUsage } from "@codex-harness/protocol";
import { type Reply, NO_REPLY } from "./reply.ts";
import type { MessagePhase, ToolCall, TurnEvent, Usage, WaitingOn } from "./events.ts";
import type { Ending } from "./turn.ts";
import { NO_USAGE } from "./usage.ts";

export type TurnKind = "message" | "review" | "compaction";

/** All that is known of a turn that Codex has accepted. */
export interface TurnProgress extends Reply {
  readonly kind: TurnKind;
  /** Empty for a compaction until it is announced, since its reply has no id. */
  readonly turnId: string;
  /** Codex refuses to interrupt or steer a turn until it announces it, and a review only by this other id. */
  readonly announcedId: string | undefined;
  /** The id that the caller knows the turn by, once a retry has given it another in Codex. */
  readonly firstTurnId: string | undefined;
  /** The compaction under way, and the context's size when it began. */
  readonly compaction: { itemId: string; tokensBefore: number | undefined } | undefined;
  /** The last reasoning item that had deltas. */
  readonly streamedReasoning?: string;
  readonly ending: Ending | undefined;
  /** The end of an item's deltas so far, held back because it may be the start of a citation mark. */
  readonly heldText: { itemId: string; text: string } | undefined;
  readonly messages: ReadonlyMap<string, { phase: MessagePhase; streamed: boolean }>;
  readonly tools: ReadonlyMap<string, { call: ToolCall; subAgent: string | undefined }>;
  readonly waitingOn: WaitingOn;
  readonly blockedOn: "approval" | "user" | undefined;
  readonly usage: Usage;
  readonly threadTokens: ThreadTokenUsage | undefined;
}

/** A new state, and the events that the change gives rise to. */
export type Transition = [TurnProgress, TurnEvent[]];

export function initialProgress(
  kind: TurnKind,
  turnId: string,
  threadTokens: ThreadTokenUsage | undefined,
): TurnProgress {
  return {
    turnId,
    kind,
    announcedId: undefined,
    firstTurnId: undefined,
    compaction: undefined,
    ending: undefined,
    ...NO_REPLY,
    heldText: undefined,
    messages: new Map(),
    tools: new Map(),
    waitingOn: "model",
    blockedOn: undefined,
    usage: NO_USAGE,
    threadTokens,
  };
}

/** Opens a turn that we interrupted again, for the turn of Codex's that will go on with it. */
export function reopened(state: TurnProgress): TurnProgress {
  return {
    ...state,
    firstTurnId: state.firstTurnId ?? state.turnId,
    turnId: "",
    announcedId: undefined,
    ending: undefined,
    messages: new Map(),
  };
}

/** Says what the turn now waits on, if that is news. By default it follows from the open work. */
export function withWaiting([state, events]: Transition, reason?: WaitingOn): Transition {
  const ownTool = state.tools.values().some(({ subAgent }) => !subAgent);
  const on = reason ?? state.blockedOn ?? (ownTool ? "tool" : "model");
  if (on === state.waitingOn || state.ending) return [state, events];
  return [{ ...state, waitingOn: on }, [...events, { type: "waiting", on }]];
}

export function withEntry<V>(
  map: ReadonlyMap<string, V>,
  key: string,
  value: V | undefined,
): ReadonlyMap<string, V> {
  const copy = new Map(map);
  if (value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
}
