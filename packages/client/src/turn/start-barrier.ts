import { setTimeout as sleep } from "node:timers/promises";
import { hasOtherActiveTurn } from "../classify.ts";
import type { Request } from "../connection/requests.ts";

const POLL_MS = 10;

/**
 * Resolves once a thread's status can be believed. For a moment after Codex has accepted a turn it
 * reports the thread as idle and lists no such turn, so a message would be taken for unsent. Only a
 * steer is checked against the truth, and one for a turn that does not exist has no effect.
 * Call this only where it is needed: Codex never answers a steer that meets a thread as it unloads.
 */
export async function untilStatusIsTrue(
  request: Request,
  threadId: string,
  signal?: AbortSignal,
): Promise<void> {
  const steer = { threadId, expectedTurnId: "none", input: [{ type: "text" as const, text: "?" }] };
  while (await request("turn/steer", steer, { signal }).then(() => false, hasOtherActiveTurn)) {
    const { thread } = await request("thread/read", { threadId }, { signal });
    if (thread.status.type === "active") return;
    await sleep(POLL_MS);
  }
}
