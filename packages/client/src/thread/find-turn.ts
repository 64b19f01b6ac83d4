// What became of a turn whose server or host died. As after a dropped socket, a snapshot is taken and
// reconciled. Nobody is following this turn any more, though, so what is left of it is ended first.
import { setTimeout as sleep } from "node:timers/promises";
import type { Turn as StoredTurn } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Handlers } from "../connection/handlers.ts";
import { CodexError, isLost } from "../errors.ts";
import { rolloutTail } from "../history/rollout-file.ts";
import { unendedCalls } from "../history/rollout.ts";
import { mayBeStarting, readSnapshot } from "../history/snapshot.ts";
import { newestTurn } from "../history/turns.ts";
import { paginate } from "../rpc/paging.ts";
import {
  hasCrashed,
  hasMessage,
  reconcile,
  type Snapshot,
  type Sought,
} from "../turn/reconcile.ts";
import { UNLISTED } from "../turn/steers.ts";
import type { RecoveredThread, RecoveryClient } from "./options.ts";

export interface FindTurnOptions {
  threadId: string;
  /** The `clientMessageId` that the turn was run with. */
  clientMessageId: string;
  /** The thread had earlier turns. If Codex has lost it, this rejects with `not-found`, since the turn may have run. */
  wasStored?: boolean | undefined;
  /** The message will not be sent again. If the model has it and Codex does not list it, it stays, and its turn is found. */
  keepUnlisted?: boolean | undefined;
  /** With this, a turn that is still running is left to finish, and it is called first. Without, that turn is stopped. */
  onWait?: (() => void) | undefined;
  /** Ends the wait, and stops the turn. */
  signal?: AbortSignal | undefined;
}

const POLL_MS = 100;

/** Codex resends a call that the lost client may have run, so the model must not take it for unrun. */
const ORPHANED: Handlers = {
  "item/tool/call": () => ({
    success: false,
    contentItems: [
      {
        type: "inputText",
        text: "Error: the host was cut off. This call may or may not have run. Do not repeat it; tell the user.",
      },
    ],
  }),
};

type RecoveryOptions = Omit<FindTurnOptions, "clientMessageId">;

/**
 * What became of a turn whose client or server was lost. Resolves, once nothing of it runs, with
 * Codex's record of it, or with nothing if Codex does not have its message. The calls that were
 * cut short are `inProgress` items, if Codex's file of the thread can be read. Any other turn that
 * runs on the thread is left alone. It rejects as `busy` if a shared server may yet start the turn.
 */
export async function findTurn(
  codex: RecoveryClient,
  options: FindTurnOptions,
): Promise<StoredTurn | undefined> {
  const sought = { kind: "message", clientId: options.clientMessageId } as const;
  const { turns = [], mayBeStarting: isInDoubt } = await recoverTurn(codex, sought, options);
  if (turns.length > 0 || !isInDoubt) return turns[0];
  const message = `Another client has thread ${options.threadId} open, so Codex cannot say whether the turn is still to start.`;
  throw new CodexError("busy", message);
}

/** Like `findTurn`, but resolves with a snapshot that has only that turn, or none. */
export async function recoverTurn(
  codex: RecoveryClient,
  sought: Sought,
  options: RecoveryOptions,
): Promise<Snapshot> {
  const { threadId, signal } = options;
  try {
    // A server of our own has no lost client's turn starting.
    const inDoubt = codex.remote && (await mayBeStarting(codex.request, threadId, sought, signal));
    // After a crash, the list can be behind until the thread has been loaded.
    await using thread = await codex.resumeThread(threadId, {
      sandbox: "read-only",
      handlers: ORPHANED,
      signal,
    });
    const look = (): Promise<Snapshot> =>
      readSnapshot(codex, threadId, { running: thread.busy, sought, signal });
    let snapshot = await lookUntilOwnerIsKnown(look, sought, options);
    const { turn } = reconcile(sought, snapshot);
    const isRunning = snapshot.running && turn?.status === "inProgress";
    try {
      if (isRunning) await bringToEnd(thread, options);
    } finally {
      // That they cannot be listed is no reason to withhold the turn.
      if (turn) await stopDescendants(codex, snapshot, turn).catch(() => {});
    }
    if (isRunning) snapshot = await look();
    const whole = await completeRecord(codex, snapshot, sought, options);
    return { threadId, running: false, turns: whole ? [whole] : [], mayBeStarting: inDoubt };
  } catch (error) {
    if (error instanceof CodexError && error.kind === "not-found" && !options.wasStored)
      return { threadId, running: false, turns: [] };
    throw error;
  }
}

/** A running turn may be another client's, so nothing is done to it until its message shows whose it is. */
async function lookUntilOwnerIsKnown(
  look: () => Promise<Snapshot>,
  sought: Sought,
  { threadId, onWait, signal }: RecoveryOptions,
): Promise<Snapshot> {
  const giveUpAt = onWait ? Infinity : Date.now() + TIME.recovery;
  for (let polls = 0; Date.now() < giveUpAt; polls++) {
    const snapshot = await look();
    const isListed = snapshot.turns?.[0]?.status === "inProgress";
    if (!snapshot.running || (isListed && !reconcile(sought, snapshot).isPresumed)) return snapshot;
    if (polls === 0) onWait?.();
    await abortable(sleep(POLL_MS), signal);
  }
  throw new CodexError("busy", `Thread ${threadId} is running a turn that has no message yet.`);
}

async function bringToEnd(
  thread: RecoveredThread,
  { onWait, signal }: RecoveryOptions,
): Promise<void> {
  await thread.takeOver();
  if (!onWait) return thread.interrupt();
  onWait();
  try {
    await thread.untilIdle(signal);
  } catch (error) {
    await thread.interrupt();
    throw error;
  }
}

async function completeRecord(
  codex: RecoveryClient,
  snapshot: Snapshot,
  sought: Sought,
  { threadId, keepUnlisted, signal }: RecoveryOptions,
): Promise<StoredTurn | undefined> {
  const { turn, isPresumed } = reconcile(sought, snapshot);
  const newest = snapshot.turns?.[0];
  if (!newest || isPresumed) return undefined;
  if (turn) return turn === newest ? withUnendedCalls(codex, threadId, turn) : turn;
  if (sought.firstTurnId) return undefined;
  const isUnlisted = hasMessage(newest, UNLISTED.prompt);
  if (isUnlisted && keepUnlisted) return newest;
  // Codex adds a message to the model's history just before it lists it. Were that turn left in place,
  // the message would be there twice once it was sent again. With the file out of reach, it looks empty.
  if (isUnlisted || (hasCrashed(newest) && newest.items.length === 0))
    await codex
      .request("thread/revert", { threadId, beforeTurnId: newest.id }, { signal })
      .catch((error: unknown) => {
        if (isLost(error)) throw error;
      });
  return undefined;
}

async function withUnendedCalls(
  codex: RecoveryClient,
  threadId: string,
  turn: StoredTurn,
): Promise<StoredTurn> {
  if (turn.status !== "interrupted") return turn;
  const unended = await rolloutTail(codex, threadId)
    .then((tail) => codex.mask(unendedCalls(tail)))
    .catch(() => []);
  const listed = new Set(turn.items.map(({ id }) => id));
  return { ...turn, items: [...turn.items, ...unended.filter(({ id }) => !listed.has(id))] };
}

// Nobody is subscribed to these, so they would wait for ever on their first request.
async function stopDescendants(
  { request }: RecoveryClient,
  { threadId: ancestorThreadId, turns }: Snapshot,
  turn: StoredTurn,
): Promise<void> {
  const params = { ancestorThreadId, modelProviders: [], useStateDbOnly: true };
  const threads = await Array.fromAsync(paginate(request, "thread/list", params));
  await Promise.allSettled(
    threads
      .filter(({ status }) => status.type === "active")
      .map(async ({ id: threadId }) => {
        const { id = "", rootTurnId } = (await newestTurn(request, threadId)) ?? {};
        // Codex 0.154 does not say which turn a sub-agent works for.
        if (rootTurnId ? rootTurnId === (turn.rootTurnId ?? turn.id) : turn === turns?.[0])
          await request("turn/interrupt", { threadId, turnId: id });
      }),
  );
}
