import type {
  ServerNotification,
  ThreadTokenUsage,
  Turn as StoredTurn,
} from "@codex-harness/protocol";
import type { Failure, Reached } from "../errors.ts";
import type { TurnEvent } from "./events.ts";
import type { TurnKind, TurnProgress } from "./progress.ts";
import type { Finding, Snapshot } from "./reconcile.ts";
import type { Ending } from "./turn.ts";

/**
 * `queued`: nothing has been sent. `starting`: Codex has not announced the turn yet. `stopping`: the
 * turn is being interrupted, or cleaned up after. `recovering`: the connection has been lost.
 */
export type Phase = "queued" | "starting" | "running" | "stopping" | "recovering" | "done";

export interface TurnSetup {
  threadId: string;
  kind: TurnKind;
  clientId: string | undefined;
  waitForSubAgents: boolean;
  /** The server's turns go on when our connection to it ends. */
  remote: boolean;
}

/** `subAgent` is the thread that it is about, when that is not the turn's own. */
export interface Notified {
  type: "notification";
  notification: ServerNotification;
  subAgent?: string | undefined;
}

/** The turn's provider has been waited for long enough. With a `retryNotice`, it gets another try. */
export interface ProviderFailed {
  type: "providerFailed";
  failure: Failure;
  retryNotice?: string | undefined;
}

/** A list from the newest item back, so that adding one copies nothing. */
export interface SeenItem {
  readonly id: string;
  readonly completed: boolean;
  readonly earlier: SeenItem | undefined;
}

/** Notifications from the newest back, in the same way. The list's end has no `news`. */
export interface EarlyNews {
  readonly news?: Notified;
  readonly earlier?: EarlyNews;
}

export interface Machine {
  setup: TurnSetup;
  phase: Phase;
  /** The effect whose outcome the turn waits for. */
  awaiting: "awaitSubAgents" | "prepareRetry" | "cleanUp" | "inquire" | undefined;
  progress: TurnProgress;
  /** How the turn is to end, once its caller has stopped it. */
  stop: Ending | undefined;
  providerFailure: ProviderFailed | undefined;
  interruptSent: boolean;
  /** The interrupt before a retry emptied Codex's queue of steers, which must be sent again. */
  steersDropped: boolean;
  /** Codex's requests that have no reply yet. */
  requests: readonly { id: number; fromSubAgent: boolean }[];
  /** What arrives before Codex's reply to the start, when we cannot yet tell whose it is. */
  early: EarlyNews | undefined;
  seen: SeenItem | undefined;
  reached: Exclude<Reached, "unknown">;
  /** The newest message. It has a hole if some of its deltas never arrived. */
  message: { id: string; hasHole: boolean } | undefined;
  /** How much of that message has come as deltas. */
  typed: number;
  /** From a lost connection on, what was lost and what the last snapshot showed. */
  gap: { loss: Failure; finding?: Finding } | undefined;
  /** The turn was given up with no record of its end, so Codex may have done more than we saw. */
  lostSight: boolean;
}

export type TurnInput =
  | Notified
  | ProviderFailed
  /** The thread is free and the turn can be sent. Its usage is measured from `tokens`. */
  | { type: "ready"; tokens?: ThreadTokenUsage | undefined }
  /** Codex's reply to the start. That of a compaction has no id. */
  | { type: "accepted"; turnId: string }
  | { type: "failed"; step: "prepare" | "start" | "interrupt" | "cleanUp"; failure: Failure }
  | { type: "request"; id: number; fromSubAgent: boolean }
  /** With no `answer`, the request is refused. */
  | { type: "answer"; id: number; answer?: unknown }
  | { type: "stop"; ending: Ending }
  /** Codex has had long enough to confirm an interrupt. */
  | { type: "deadline"; failure: Failure }
  | { type: "subAgentsIdle" }
  | { type: "retryPrepared"; possible: boolean }
  /** Codex's record of the turn, read after an interrupt. */
  | { type: "stored"; turn: StoredTurn }
  | { type: "cleanedUp"; subAgentsWereBusy: boolean }
  /** The socket dropped, and is being dialled again. */
  | { type: "dropped"; loss: Failure }
  /** The connection has ended for good. With `canInquire`, another one can be had. */
  | { type: "closed"; loss: Failure; canInquire: boolean; hasPendingSteers: boolean }
  /** The thread's snapshot, then those of its sub-agents. */
  | { type: "snapshot"; snapshots: Snapshot[] }
  /** What arrived on the new socket while the snapshot was taken has been delivered too. */
  | { type: "caughtUp" };

export type Action =
  | { action: "start" | "retry" | "resendSteers" | "awaitSubAgents" | "prepareRetry" | "inquire" }
  /** `cancel` abandons whatever the turn waits for on the caller's behalf. */
  | { action: "cancel" | "startDeadline" | "clearDeadline" | "reconnected" }
  /** `claim` makes the turn ours on a shared server. `stopLateTurn` is for one that nobody waits for. */
  | { action: "interrupt" | "claim" | "stopLateTurn"; turnId: string }
  /** Shows a notification of this turn's to the provider's clocks. */
  | { action: "observe"; notification: ServerNotification; subAgent: string | undefined }
  /** A message with this client id has joined the conversation. */
  | { action: "delivered"; clientId: string }
  | { action: "ask"; id: number }
  | { action: "reply"; id: number; answer: unknown }
  /** `stopWork` ends the turn's commands and sub-agents. */
  | { action: "cleanUp"; stopWork: boolean; checkMessages: boolean }
  | { action: "finish"; ending: Ending; steersInDoubt: boolean };

/** An event to log, or something to do. */
export type Effect = TurnEvent | Action;
