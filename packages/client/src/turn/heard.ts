import type { ServerNotification, ThreadItem, Turn as StoredTurn } from "@codex-harness/protocol";
import type { Reached } from "../errors.ts";
import { toolCallOf } from "./tool-items.ts";

interface Ids {
  threadId: string;
  turnId: string;
}

/** What a turn has heard of its items, so that after a gap it can be told the rest, once. */
export class Heard {
  /** How much of the newest message has come as deltas. */
  typed: number = 0;
  /** Some of what Codex sent never arrived. */
  hasGap: boolean = false;
  reached: Exclude<Reached, "unknown"> = "nothing";
  readonly #items: Map<string, "started" | "completed"> = new Map();
  #message: { id: string; unbroken: boolean } | undefined;

  note(item: ThreadItem, phase: "started" | "completed", subAgent: string | undefined): void {
    this.#items.set(item.id, phase);
    if (this.reached !== "tools" && toolCallOf(item)) this.reached = "tools";
    if (this.reached === "nothing" && item.type === "userMessage") this.reached = "model";
    if (item.type !== "agentMessage" || phase !== "started" || subAgent) return;
    this.#message = { id: item.id, unbroken: true };
    this.typed = 0;
  }

  knows(itemId: string): boolean {
    return this.#items.has(itemId);
  }

  gap(): void {
    this.hasGap = true;
    if (this.#message) this.#message.unbroken = false;
  }

  /** What to make of a notification after a gap: nothing if it is old news, or more if a part is missing. */
  *mend(notification: ServerNotification): Generator<ServerNotification> {
    const { method, params } = notification;
    if (method === "item/completed") return yield* this.#complete(params, params.item);
    if (method === "turn/completed") {
      const ids = { threadId: params.threadId, turnId: params.turn.id };
      for (const item of params.turn.items ?? []) yield* this.#complete(ids, item);
    }
    if (method === "item/started" && this.#items.has(params.item.id)) return;
    // A message with a hole in it is finished from its whole text.
    const whole = this.#message?.unbroken && this.#message.id;
    if (method === "item/agentMessage/delta" && params.itemId !== whole) return;
    if (this.#items.get((params as { itemId?: string }).itemId ?? "") !== "completed")
      yield notification;
  }

  *#complete({ threadId, turnId }: Ids, item: ThreadItem): Generator<ServerNotification> {
    const phase = this.#items.get(item.id);
    if (phase === "completed") return;
    if (!phase) yield itemNotification("item/started", { threadId, turnId }, item);
    const message = this.#message;
    if (item.type === "agentMessage" && message?.id === item.id && !message.unbroken) {
      const delta = item.text.slice(this.typed);
      const params = { threadId, turnId, itemId: item.id, delta };
      if (delta) yield { method: "item/agentMessage/delta", params };
    }
    yield itemNotification("item/completed", { threadId, turnId }, item);
  }
}

/** A stored turn's items, as the notifications that said so. */
export function storedNotifications(threadId: string, turn: StoredTurn): ServerNotification[] {
  return turn.items.map((item) =>
    itemNotification(
      "status" in item && item.status === "inProgress" ? "item/started" : "item/completed",
      { threadId, turnId: turn.id },
      item,
    ),
  );
}

function itemNotification(
  method: "item/started" | "item/completed",
  ids: Ids,
  item: ThreadItem,
): ServerNotification {
  return { method, params: { ...ids, item } } as ServerNotification;
}
