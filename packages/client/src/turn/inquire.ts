import { TIME } from "../budgets.ts";
import type { Snapshot } from "../connection/router.ts";
import { findTurn, type FindTurnOptions } from "../thread/find-turn.ts";
import type { RunOptions } from "./turn.ts";

/** Asks, on another connection, what became of a turn. Resolves with no snapshot if Codex cannot say. */
export async function inquire(
  reconnect: NonNullable<RunOptions["reconnect"]>,
  sought: Pick<FindTurnOptions, "threadId" | "clientMessageId" | "wasStored">,
  stop: AbortSignal,
): Promise<Snapshot[]> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(TIME.recovery)]);
  try {
    await using lease = await reconnect(signal);
    const turn = await findTurn(lease.codex, { ...sought, signal });
    return [{ threadId: sought.threadId, running: false, turns: turn ? [turn] : [] }];
  } catch {
    return [];
  }
}
