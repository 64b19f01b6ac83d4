import { setTimeout as sleep } from "node:timers/promises";
import { hasOtherActiveTurn } from "../classify.ts";
import type { Request } from "../rpc/requests.ts";
import { CodexError } from "../errors.ts";

const POLL_MS = 50;
/** Codex unloads an idle thread a second after its last client has gone. Twice that shows that it has one. */
const POLLS_UNTIL_HELD = 2_000 / POLL_MS;

/**
 * Resolves once a thread's status can be believed. For a moment after Codex has accepted a turn it
 * reports the thread as idle and lists no such turn, so a message would be taken for unsent.
 */
export async function untilStatusIsTrue(
  request: Request,
  threadId: string,
  signal?: AbortSignal,
): Promise<void> {
  // Only a steer is checked against the truth, and one for a turn that does not exist has no effect.
  // But Codex stops answering for a thread if a steer meets it as it unloads, so that is waited out.
  const steer = { threadId, expectedTurnId: "none", input: [{ type: "text" as const, text: "?" }] };
  for (let polls = 0; await readsAsIdle(request, threadId, signal); polls++) {
    const mayBeStarting =
      polls < POLLS_UNTIL_HELD ||
      (await request("turn/steer", steer, { signal }).then(() => false, hasOtherActiveTurn));
    if (!mayBeStarting) return;
    await sleep(POLL_MS);
  }
}

async function readsAsIdle(
  request: Request,
  threadId: string,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  try {
    const { type } = (await request("thread/read", { threadId }, { signal })).thread.status;
    return type !== "active" && type !== "notLoaded";
  } catch (error) {
    if (error instanceof CodexError && error.kind === "not-found") return false;
    throw error;
  }
}
