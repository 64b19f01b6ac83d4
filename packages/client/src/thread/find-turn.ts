import { setTimeout as sleep } from "node:timers/promises";
import type { Turn as StoredTurn } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { TIME } from "../budgets.ts";
import type { Codex } from "../codex/codex.ts";
import type { Handlers } from "../connection/handlers.ts";
import { CodexError, isLost } from "../errors.ts";
import { rolloutTail } from "../history/rollout-file.ts";
import { unendedCalls } from "../history/rollout.ts";
import type { Thread } from "./thread.ts";
import { joinRetries } from "../history/join-retries.ts";
import { newestTurn, newestWholeTurns } from "../turn/newest-turn.ts";
import { untilStatusIsTrue } from "../turn/start-barrier.ts";
import { UNLISTED } from "../turn/unlisted-message.ts";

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

/** How far back a turn is looked for. It is normally the newest. */
const NEWEST_TURNS = 5;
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

/**
 * What became of a turn whose client or server was lost. Resolves, once nothing of it runs, with
 * Codex's record of it, or with nothing if its message never reached the model. The calls that were
 * cut short are `inProgress` items, if Codex's file of the thread can be read. Any other turn that
 * runs on the thread is left alone.
 */
export async function findTurn(
  codex: Codex,
  options: FindTurnOptions,
): Promise<StoredTurn | undefined> {
  const { threadId, signal } = options;
  try {
    // A server of our own has no lost client's turn starting, and may be unloading the thread just now.
    if (codex.remote) await untilStatusIsTrue(codex.request, threadId, signal);
    // After a crash, the list can be behind until the thread has been loaded.
    await using thread = await codex.resumeThread(threadId, {
      sandbox: "read-only",
      handlers: ORPHANED,
      signal,
    });
    let found = await searchOnceKnown(codex, thread, options);
    const wasRunning = found.turn?.status === "inProgress";
    try {
      if (wasRunning) await bringToEnd(thread, options);
    } finally {
      // That they cannot be listed is no reason to withhold the turn.
      await stopDescendants(codex, threadId, found).catch(() => {});
    }
    if (wasRunning) found = await search(codex, options);
    return await completeRecord(codex, found, options);
  } catch (error) {
    if (error instanceof CodexError && error.kind === "not-found" && !options.wasStored)
      return undefined;
    throw error;
  }
}

interface Found {
  turn: StoredTurn | undefined;
  newest: StoredTurn | undefined;
}

async function search(
  codex: Codex,
  { threadId, clientMessageId, signal }: FindTurnOptions,
): Promise<Found> {
  let newest: StoredTurn | undefined;
  const turns = newestWholeTurns(codex, threadId, NEWEST_TURNS, { signal });
  for await (const turn of joinRetries(turns)) {
    newest ??= turn;
    if (hasMessage(turn, clientMessageId)) return { turn, newest };
  }
  return { turn: undefined, newest };
}

/** A turn that is just starting, or is compacting first, has no message yet to say whose it is. */
async function searchOnceKnown(
  codex: Codex,
  thread: Thread,
  options: FindTurnOptions,
): Promise<Found> {
  const { onWait, signal } = options;
  for (let waitedMs = 0; onWait || waitedMs < TIME.recovery; waitedMs += POLL_MS) {
    const wasBusy = thread.busy;
    const found = await search(codex, options);
    const { turn, newest } = found;
    const hasOwner = turn ?? newest?.items.some(({ type }) => type === "userMessage");
    if (!wasBusy || (newest?.status === "inProgress" && hasOwner)) return found;
    if (waitedMs === 0) onWait?.();
    await abortable(sleep(POLL_MS), signal);
  }
  throw new CodexError("busy", `Thread ${thread.id} is running a turn that has no message yet.`);
}

async function bringToEnd(thread: Thread, { onWait, signal }: FindTurnOptions): Promise<void> {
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
  codex: Codex,
  { turn, newest }: Found,
  { threadId, keepUnlisted, signal }: FindTurnOptions,
): Promise<StoredTurn | undefined> {
  const isUnlisted = !turn && newest && hasMessage(newest, UNLISTED.prompt);
  if (isUnlisted && keepUnlisted) return newest;
  // Codex adds a message to the model's history just before it lists it. Were that turn left in
  // place, the message would be there twice once it was sent again. With the file out of reach, it looks empty.
  if (!turn && newest && (isUnlisted || crashedEmpty(newest)))
    await codex
      .request("thread/revert", { threadId, beforeTurnId: newest.id }, { signal })
      .catch((error: unknown) => {
        if (isLost(error)) throw error;
      });
  if (!turn || turn !== newest || turn.status !== "interrupted") return turn;
  const unended = await rolloutTail(codex, threadId)
    .then((tail) => codex.mask(unendedCalls(tail)))
    .catch(() => []);
  const listed = new Set(turn.items.map(({ id }) => id));
  return { ...turn, items: [...turn.items, ...unended.filter(({ id }) => !listed.has(id))] };
}

export function hasMessage({ items }: StoredTurn, clientId: string | undefined): boolean {
  return items.some(
    (item) => item.type === "userMessage" && clientId && item.clientId === clientId,
  );
}

function crashedEmpty({ status, completedAt, items }: StoredTurn): boolean {
  return status === "interrupted" && !completedAt && items.length === 0;
}

// Nobody is subscribed to these, so they would wait for ever on their first request.
async function stopDescendants(
  codex: Codex,
  ancestorThreadId: string,
  { turn, newest }: Found,
): Promise<void> {
  if (!turn) return;
  const params = { ancestorThreadId, modelProviders: [], useStateDbOnly: true };
  const threads = await Array.fromAsync(codex.list("thread/list", params));
  await Promise.allSettled(
    threads
      .filter(({ status }) => status.type === "active")
      .map(async ({ id: threadId }) => {
        const { id = "", rootTurnId } = (await newestTurn(codex.request, threadId)) ?? {};
        // Codex 0.154 does not say which turn a sub-agent works for.
        if (rootTurnId ? rootTurnId === turn.id : turn === newest)
          await codex.request("turn/interrupt", { threadId, turnId: id });
      }),
  );
}
