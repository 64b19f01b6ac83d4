import type { Turn as StoredTurn } from "@codex-harness/protocol";
import type { TurnEvent } from "./events.ts";
import { malformed } from "./receive.ts";
import { itemCompleted, itemStarted } from "./reduce-items.ts";
import { initialProgress } from "./progress.ts";

/** A turn from `thread/turns/list` with its full items, as the events that it gave when it ran. */
export function storedEvents(threadId: string, { id: turnId, items }: StoredTurn): TurnEvent[] {
  const onlyCompacts = items.every(({ type }) => type === "contextCompaction");
  let current = initialProgress(onlyCompacts ? "compaction" : "message", turnId, undefined);
  const events: TurnEvent[] = [{ type: "started", threadId, turnId }];
  for (const item of items) {
    try {
      const [started, opening] = itemStarted(current, item, undefined);
      const [completed, closing] = itemCompleted(started, item, undefined);
      current = completed;
      events.push(...opening, ...closing);
    } catch (error) {
      events.push({ type: "notice", message: malformed("stored item", error) });
    }
  }
  return events;
}
