import type { Turn as StoredTurn } from "@codex-harness/protocol";
import type { TurnEvent } from "./events.ts";
import { itemCompleted, itemStarted } from "./reduce-items.ts";
import { initialState } from "./state.ts";

/** A turn from `thread/turns/list` with its full items, as the events that it gave when it ran. */
export function storedEvents(threadId: string, { id: turnId, items }: StoredTurn): TurnEvent[] {
  const onlyCompacts = items.every(({ type }) => type === "contextCompaction");
  let current = initialState(onlyCompacts ? "compaction" : "message", turnId, undefined);
  const events: TurnEvent[] = [{ type: "started", threadId, turnId }];
  for (const item of items) {
    for (const step of [itemStarted, itemCompleted]) {
      const [next, emitted] = step(current, item, undefined);
      current = next;
      events.push(...emitted);
    }
  }
  return events;
}
