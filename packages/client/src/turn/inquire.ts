import { TIME } from "../budgets.ts";
import type { Snapshot } from "../connection/router.ts";
import { findTurn } from "./find-turn.ts";
import type { RunOptions } from "./turn.ts";

/** Asks, on another connection, what became of a turn. Resolves with no snapshot if Codex cannot say. */
export async function inquire(
  reconnect: NonNullable<RunOptions["reconnect"]>,
  { threadId, clientMessageId }: { threadId: string; clientMessageId: string },
  stop: AbortSignal,
): Promise<Snapshot[]> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(TIME.recovery)]);
  try {
    await using lease = await reconnect(signal);
    const turn = await findTurn(lease.codex, { threadId, clientMessageId, signal });
    return [{ threadId, running: false, turns: turn ? [turn] : [] }];
  } catch {
    return [];
  }
}
