// A turn's life, from its place in the thread's queue to its one ending. It is pure, so a race is
// tested as an array: `thread/running-turn.ts` feeds it and performs its effects.
//
// `step` makes one shallow copy of the state. The functions below assign to that copy's fields, and
// never change what the fields point to.
import type { ServerNotification } from "@codex-harness/protocol";
import type { Failure } from "../errors.ts";
import type { Effect, Machine, TurnInput, TurnSetup } from "./machine-types.ts";
import { initialProgress, reopened } from "./progress.ts";
import { accept, addUnannouncedMessages, receive, replay } from "./receive.ts";
import { hasCrashed, reconcile, type Snapshot, type Sought } from "./reconcile.ts";
import { connectionLost, hasFinalAnswer, unfinishedTools } from "./reduce.ts";
import type { Ending } from "./turn.ts";

type InputOf<Type extends TurnInput["type"]> = Extract<TurnInput, { type: Type }>;

export function queued(setup: TurnSetup): Machine {
  return {
    setup,
    phase: "queued",
    awaiting: undefined,
    progress: initialProgress(setup.kind, "", undefined),
    stop: undefined,
    providerFailure: undefined,
    interruptSent: false,
    steersDropped: false,
    requests: [],
    early: undefined,
    seen: undefined,
    reached: "nothing",
    message: undefined,
    typed: 0,
    gap: undefined,
    lostSight: false,
  };
}

export function step(before: Machine, input: TurnInput): [Machine, Effect[]] {
  const turn = { ...before };
  const effects: Effect[] = [];
  if (input.type === "request") takeRequest(turn, input, effects);
  else if (input.type === "answer") reply(turn, input.id, input.answer, effects);
  else if (turn.phase === "queued") whileQueued(turn, input, effects);
  else if (turn.phase === "done") whenDone(turn, input, effects);
  else {
    onceSent(turn, input, effects);
    advance(turn, effects);
  }
  return [turn, effects];
}

export function soughtOf({ setup, progress }: Machine): Sought {
  const { turnId, firstTurnId, announcedId } = progress;
  return { kind: setup.kind, clientId: setup.clientId, turnId, firstTurnId, announcedId };
}

/** The model has had its last word and nothing is open, so only Codex's confirmation is missing. */
export function looksFinished({ progress }: Machine): boolean {
  return !progress.ending && hasFinalAnswer(progress);
}

export function takesSteers({
  phase,
  stop,
  awaiting,
  progress,
}: Machine): "now" | "later" | "never" {
  if (phase === "done" || stop || (progress.ending && awaiting !== "prepareRetry")) return "never";
  return phase === "running" ? "now" : "later";
}

function whileQueued(turn: Machine, input: TurnInput, effects: Effect[]): void {
  if (input.type === "ready") {
    turn.phase = "starting";
    turn.early = {};
    turn.progress = initialProgress(turn.setup.kind, "", input.tokens);
    effects.push({ action: "start" });
  } else if (input.type === "stop") finish(turn, input.ending, effects);
  else if (input.type === "failed") fail(turn, input.failure, effects);
  else if (input.type === "closed") fail(turn, input.loss, effects);
}

// Codex runs a turn whose start we gave up on, and only its late reply says that there is one to end.
function whenDone(turn: Machine, input: TurnInput, effects: Effect[]): void {
  if (input.type !== "accepted" || !turn.early) return;
  turn.early = undefined;
  effects.push({ action: "stopLateTurn", turnId: input.turnId });
}

function onceSent(turn: Machine, input: TurnInput, effects: Effect[]): void {
  const { awaiting } = turn;
  switch (input.type) {
    case "notification":
      return receive(turn, input, effects);
    case "accepted":
      return accept(turn, input.turnId, effects);
    case "failed":
      return takeFailure(turn, input, effects);
    case "stop":
      return takeStop(turn, input.ending, effects);
    case "providerFailed":
      if (turn.progress.ending || turn.stop || turn.providerFailure) return;
      turn.providerFailure = input;
      effects.push({ action: "startDeadline" });
      return;
    case "deadline":
      // Those two jobs have deadlines of their own.
      if (awaiting !== "cleanUp" && awaiting !== "inquire") fail(turn, input.failure, effects);
      return;
    case "subAgentsIdle":
      if (awaiting === "awaitSubAgents") cleanUp(turn, effects);
      return;
    case "stored":
      return addUnannouncedMessages(turn, input.turn, effects);
    case "retryPrepared":
      if (awaiting !== "prepareRetry") return;
      if (input.possible && !turn.stop && turn.phase !== "recovering") retry(turn, effects);
      else cleanUp(turn, effects);
      return;
    case "cleanedUp":
      if (awaiting === "cleanUp") finish(turn, outcomeOf(turn, input.subAgentsWereBusy), effects);
      return;
    case "dropped":
      return startRecovering(turn, input.loss, effects);
    case "closed":
      return takeClose(turn, input, effects);
    case "snapshot":
      if (turn.phase !== "recovering") return;
      takeSnapshot(turn, input.snapshots, effects);
      if (awaiting === "inquire") finishWithoutConnection(turn, effects);
      return;
    case "caughtUp":
      if (turn.phase !== "recovering" || awaiting === "inquire") return;
      endUnlessRunning(turn, true, effects);
      turn.phase = phaseOf(turn);
      return;
    default:
  }
}

/** Does whatever the facts now call for, unless the turn has ended or has no connection. */
function advance(turn: Machine, effects: Effect[]): void {
  if (turn.phase === "done" || turn.phase === "recovering") return;
  const { ending, announcedId } = turn.progress;
  if (ending) {
    if (!turn.awaiting) afterCodexEnded(turn, ending, effects);
  } else if (turn.stop || turn.providerFailure) {
    // Sent before the turn is announced, an interrupt is refused and the turn runs on. Sent twice,
    // Codex 0.154 never answers.
    if (announcedId && !turn.interruptSent) {
      turn.interruptSent = true;
      effects.push({ action: "interrupt", turnId: announcedId });
    }
  } else if (announcedId && turn.steersDropped) {
    turn.steersDropped = false;
    effects.push({ action: "resendSteers" });
  }
  turn.phase = phaseOf(turn);
}

function phaseOf({ stop, providerFailure, awaiting, progress }: Machine): Machine["phase"] {
  if (stop || providerFailure || awaiting === "cleanUp") return "stopping";
  return progress.announcedId || progress.ending ? "running" : "starting";
}

function afterCodexEnded(turn: Machine, { status }: Ending, effects: Effect[]): void {
  const { stop, providerFailure } = turn;
  if (providerFailure && !stop) {
    effects.push({ action: "clearDeadline" });
    // If it has another status, it ended by itself just before our interrupt.
    if (status === "interrupted") {
      const ending = { status: "failed", error: providerFailure.failure } as const;
      turn.progress = { ...turn.progress, ending };
      if (providerFailure.retryNotice) return startJob(turn, "prepareRetry", effects);
    }
  }
  if (status === "completed" && turn.setup.waitForSubAgents && !stop)
    startJob(turn, "awaitSubAgents", effects);
  else cleanUp(turn, effects);
}

function startJob(
  turn: Machine,
  awaiting: "awaitSubAgents" | "prepareRetry" | "inquire",
  effects: Effect[],
): void {
  turn.awaiting = awaiting;
  effects.push({ action: awaiting });
}

/** Nothing makes Codex send a silent request again, so the turn goes on in a second one of Codex's. */
function retry(turn: Machine, effects: Effect[]): void {
  const message = turn.providerFailure?.retryNotice ?? "";
  turn.awaiting = undefined;
  turn.providerFailure = undefined;
  turn.interruptSent = false;
  turn.steersDropped = true;
  turn.early = {};
  turn.progress = reopened(turn.progress);
  effects.push({ type: "notice", message }, { action: "retry" });
}

function takeStop(turn: Machine, ending: Ending, effects: Effect[]): void {
  if (turn.stop) return;
  effects.push({ action: "cancel" }, { action: "startDeadline" });
  // The ending is settled by then, and the deadline only bounds the rest of the cleaning up.
  if (turn.awaiting === "cleanUp") return;
  turn.stop = ending;
  if (turn.awaiting === "awaitSubAgents") cleanUp(turn, effects);
}

function takeFailure(
  turn: Machine,
  { step: failed, failure }: InputOf<"failed">,
  effects: Effect[],
): void {
  if (turn.awaiting === "inquire") return;
  // A start that Codex refused, or never had, needs no stopping. One that timed out may yet run.
  if (failed === "start" && turn.early && turn.stop && failure.kind !== "timeout")
    finish(turn, turn.stop, effects);
  else if (failed === "start" && turn.early) fail(turn, failure, effects);
  else if (failed === "interrupt" && turn.interruptSent && !turn.progress.ending)
    fail(turn, failure, effects);
  else if (failed === "cleanUp" && turn.awaiting === "cleanUp") fail(turn, failure, effects);
}

function cleanUp(turn: Machine, effects: Effect[]): void {
  const status = turn.progress.ending?.status;
  const stopped = turn.stop !== undefined || status === "interrupted";
  turn.awaiting = "cleanUp";
  effects.push({
    action: "cleanUp",
    stopWork: stopped || (status === "failed" && turn.setup.waitForSubAgents),
    checkMessages: stopped || turn.providerFailure !== undefined,
  });
}

/** A turn that had finished all its work when Stop came has completed all the same. */
function outcomeOf({ stop, progress }: Machine, subAgentsWereBusy: boolean): Ending {
  const ending = progress.ending as Ending;
  const finishedFirst = ending.status === "completed" && !subAgentsWereBusy;
  return stop && !finishedFirst ? stop : ending;
}

function startRecovering(turn: Machine, loss: Failure, effects: Effect[]): void {
  turn.phase = "recovering";
  turn.gap = { loss };
  effects.push({ type: "waiting", on: "connection" });
}

function takeClose(turn: Machine, input: InputOf<"closed">, effects: Effect[]): void {
  if (turn.awaiting === "cleanUp" || turn.awaiting === "inquire") return;
  // A steer that was still waiting may have given the model more to say.
  const finished = turn.progress.ending ?? (looksFinished(turn) && !input.hasPendingSteers);
  if (input.canInquire && !finished) {
    startRecovering(turn, input.loss, effects);
    startJob(turn, "inquire", effects);
  } else {
    turn.gap = { loss: input.loss };
    finishWithoutConnection(turn, effects);
  }
}

/** Replays what was missed. */
function takeSnapshot(turn: Machine, [own, ...subAgents]: Snapshot[], effects: Effect[]): void {
  const { threadId, kind } = turn.setup;
  const { ending, waitingOn, turnId: knownId } = turn.progress;
  const finding = reconcile(soughtOf(turn), own);
  const stored = finding.turn;
  if (turn.awaiting !== "inquire") {
    effects.push(
      { action: "reconnected" },
      { type: "waiting", on: ending ? "subAgents" : waitingOn },
    );
    // The reply that would have made the turn ours was lost.
    if (stored && !knownId) effects.push({ action: "claim", turnId: stored.id });
  }
  if (stored) accept(turn, stored.id, effects);
  turn.gap = turn.gap && { loss: turn.gap.loss, finding };
  turn.message = turn.message && { id: turn.message.id, hasHole: true };
  if (stored) {
    // A review is announced by the id of its reviewer's turn.
    const announced = (kind === "review" && own?.turns?.[0]) || stored;
    notify(turn, { method: "turn/started", params: { threadId, turn: announced } }, effects);
    replay(turn, stored, undefined, effects);
  }
  for (const { threadId: subAgent, turns: [newest] = [] } of subAgents)
    if (newest && (newest.rootTurnId ?? stored?.id) === stored?.id)
      replay(turn, newest, subAgent, effects);
}

/** Ends the turn if the last snapshot shows that Codex no longer runs it. */
function endUnlessRunning(turn: Machine, ranUnobserved: boolean, effects: Effect[]): void {
  const { loss, finding } = turn.gap as NonNullable<Machine["gap"]>;
  const { turn: stored, isRunning, isConclusive } = finding ?? {};
  if (isRunning && turn.awaiting !== "inquire") return;
  // A crash leaves a turn marked as interrupted, so that mark is never taken for a Stop.
  if (stored?.status === "completed" || stored?.status === "failed") {
    const params = { threadId: turn.setup.threadId, turn: { ...stored, items: [] } };
    notify(turn, { method: "turn/completed", params }, effects);
  }
  if (turn.progress.ending) return;
  turn.lostSight = !isConclusive || (stored !== undefined && hasCrashed(stored));
  // Codex's record omits the calls that were still running, so it cannot show that there were none.
  const mayHaveCalled = ranUnobserved && stored !== undefined && turn.reached !== "tools";
  const reached = isConclusive && !mayHaveCalled ? turn.reached : "unknown";
  turn.progress = connectionLost(turn.progress, { ...loss, reached });
}

function finishWithoutConnection(turn: Machine, effects: Effect[]): void {
  endUnlessRunning(turn, turn.setup.remote, effects);
  const ending = turn.progress.ending as Ending;
  finish(turn, ending.status === "interrupted" ? (turn.stop ?? ending) : ending, effects);
}

function notify(turn: Machine, notification: ServerNotification, effects: Effect[]): void {
  receive(turn, { type: "notification", notification }, effects);
}

/** After Stop, no tool is run and nobody is asked. */
function takeRequest(
  turn: Machine,
  { id, fromSubAgent }: InputOf<"request">,
  effects: Effect[],
): void {
  turn.requests = [...turn.requests, { id, fromSubAgent }];
  if (turn.stop || turn.phase === "done") reply(turn, id, undefined, effects);
  else effects.push({ action: "ask", id });
}

function reply(turn: Machine, id: number, answer: unknown, effects: Effect[]): void {
  if (!turn.requests.some((request) => request.id === id)) return;
  turn.requests = turn.requests.filter((request) => request.id !== id);
  effects.push({ action: "reply", id, answer });
}

function fail(turn: Machine, error: Failure, effects: Effect[]): void {
  finish(turn, { status: "failed", error }, effects);
}

function finish(turn: Machine, ending: Ending, effects: Effect[]): void {
  // With no word of its end from Codex, as after an unconfirmed Stop, the turn may read on.
  const steersInDoubt = turn.lostSight || !turn.progress.ending;
  turn.phase = "done";
  turn.awaiting = undefined;
  turn.progress = { ...turn.progress, ending };
  // A sub-agent may outlive the turn, and its request can still be answered then.
  for (const { id, fromSubAgent } of turn.requests)
    if (!fromSubAgent) reply(turn, id, undefined, effects);
  effects.push(...unfinishedTools(turn.progress));
  effects.push({ action: "cancel" }, { action: "finish", ending, steersInDoubt });
}
