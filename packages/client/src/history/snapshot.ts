// Reads what Codex knows of a thread that we lost sight of. Nothing here changes the thread.
import { setTimeout as sleep } from "node:timers/promises";
import type { ThreadStatus, Turn as StoredTurn } from "@codex-harness/protocol";
import { abortable } from "../async.ts";
import { RETRY_DELAYS, TIME } from "../budgets.ts";
import { isNotStoredYet } from "../classify.ts";
import { CodexError } from "../errors.ts";
import type { Request } from "../rpc/requests.ts";
import { isSought, type Snapshot, type Sought } from "../turn/reconcile.ts";
import { joinRetries } from "./join-retries.ts";
import type { HistorySource } from "./rollout-file.ts";
import { newestWholeTurns } from "./turns.ts";

/** How far back a turn is looked for. It is normally the newest. */
const NEWEST_TURNS = 5;
const POLL_MS = 50;

interface SnapshotOptions {
  /** Whether the thread was running when we subscribed to it. */
  running: boolean;
  /** Without it, only the newest turn is read. */
  sought: Sought | undefined;
  signal?: AbortSignal | undefined;
}

export async function readSnapshot(
  source: HistorySource,
  threadId: string,
  options: SnapshotOptions,
): Promise<Snapshot> {
  const { signal } = options;
  let { running } = options;
  let turns = await readTurns(source, threadId, options);
  // The status and the stored turns disagree while a turn is just starting or ending.
  for (const delay of RETRY_DELAYS.snapshot) {
    if (running === (turns[0]?.status === "inProgress")) break;
    running = (await statusOf(source.request, threadId, signal)) === "active";
    await abortable(sleep(delay), signal);
    turns = await readTurns(source, threadId, { ...options, running });
  }
  return { threadId, running, turns };
}

async function readTurns(
  source: HistorySource,
  threadId: string,
  { running, sought, signal }: SnapshotOptions,
): Promise<StoredTurn[]> {
  const stored = newestWholeTurns(source, threadId, NEWEST_TURNS, { signal });
  // A retry has no message, so a turn that is known only by its message includes its retries.
  const byMessage = sought?.clientId && !sought.turnId && !sought.firstTurnId;
  const turns: StoredTurn[] = [];
  try {
    for await (const turn of byMessage ? joinRetries(stored) : stored) {
      turns.push(turn);
      if (!sought || isSought(sought, turn)) break;
    }
  } catch (error) {
    // A thread is stored only once its first turn is under way.
    if (!running || !isNotStoredYet(error)) throw error;
  }
  return turns;
}

/**
 * For a moment after Codex has accepted a turn, it reports the thread as idle and lists no such turn.
 * A thread that starts to run, or unloads, settles the question. Call this before subscribing, which
 * keeps the thread loaded. It stays in doubt if another client, or a half-open socket, does so.
 */
export async function mayBeStarting(
  request: Request,
  threadId: string,
  { announcedId }: Sought,
  signal?: AbortSignal,
): Promise<boolean> {
  if (announcedId) return false;
  for (let waitedMs = 0; waitedMs < TIME.unload; waitedMs += POLL_MS) {
    const status = await statusOf(request, threadId, signal).catch((error: unknown) => {
      if (error instanceof CodexError && error.kind === "not-found") return "notLoaded";
      throw error;
    });
    if (status === "active" || status === "notLoaded") return false;
    await sleep(POLL_MS);
  }
  return true;
}

export async function statusOf(
  request: Request,
  threadId: string,
  signal?: AbortSignal,
): Promise<ThreadStatus["type"]> {
  return (await request("thread/read", { threadId }, { signal })).thread.status.type;
}
