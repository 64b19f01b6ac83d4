// The part of the machine that gives the reducer each piece of news once, whether it comes live or
// from Codex's record. Like the rest, it changes only the copy of the state that `step` has made.
import type { ServerNotification, ThreadItem, Turn as StoredTurn } from "@codex-harness/protocol";
import type { Effect, Machine, Notified } from "./machine-types.ts";
import { reduce } from "./reduce.ts";
import { itemCompleted } from "./reduce-items.ts";
import { toolCallOf } from "./tool-items.ts";

/** What Codex says in a reviewer's name when a review is interrupted. */
const REVIEW_INTERRUPTED = /^Review was interrupted\./;

interface Origin {
  threadId: string;
  turnId: string;
}

export function receive(turn: Machine, news: Notified, effects: Effect[]): void {
  if (turn.early) {
    turn.early = { news, earlier: turn.early };
    return;
  }
  const { notification, subAgent } = news;
  try {
    if (turn.gap) applyAfterGap(turn, notification, subAgent, effects);
    else apply(turn, notification, subAgent, effects);
  } catch (error) {
    effects.push({ type: "notice", message: malformed(notification.method, error) });
  }
}

export function malformed(what: string, error: unknown): string {
  return `Skipped a malformed ${what} from Codex: ${String(error)}`;
}

/** Takes Codex's id of the turn, and then the notifications that were waiting for it. */
export function accept(turn: Machine, turnId: string, effects: Effect[]): void {
  const { early } = turn;
  if (!early) return;
  turn.early = undefined;
  turn.progress = { ...turn.progress, turnId };
  const waiting: Notified[] = [];
  for (let link = early; link.news; link = link.earlier ?? {}) waiting.push(link.news);
  for (const news of waiting.reverse()) receive(turn, news, effects);
}

/** Gives a stored turn's items as the notifications that announced them. */
export function replay(
  turn: Machine,
  { id: turnId, items }: StoredTurn,
  subAgent: string | undefined,
  effects: Effect[],
): void {
  const origin = { threadId: subAgent ?? turn.setup.threadId, turnId };
  for (const item of items) {
    const isOpen = "status" in item && item.status === "inProgress";
    const notification = itemNotification(isOpen ? "item/started" : "item/completed", origin, item);
    receive(turn, { type: "notification", notification, subAgent }, effects);
  }
}

/** Interrupted at just the wrong moment, Codex stores a message and never announces it. */
export function addUnannouncedMessages(turn: Machine, stored: StoredTurn, effects: Effect[]): void {
  if (stored.id !== turn.progress.turnId) return;
  const unseen = stored.items.filter(({ id }) => !findSeen(turn, id));
  for (const item of unseen) {
    if (item.type !== "userMessage") continue;
    remember(turn, item, true, undefined);
    effects.push({ action: "delivered", clientId: item.clientId ?? "" });
    if (Array.isArray(item.content))
      effects.push(...itemCompleted(turn.progress, item, undefined)[1].filter(isInput));
  }
}

function isInput({ type }: { type: string }): boolean {
  return type === "input";
}

export function findSeen({ seen }: Machine, itemId: string): Machine["seen"] {
  let item = seen;
  while (item && item.id !== itemId) item = item.earlier;
  return item;
}

function apply(
  turn: Machine,
  notification: ServerNotification,
  subAgent: string | undefined,
  effects: Effect[],
): void {
  const { method, params } = notification;
  if (method === "item/agentMessage/delta") {
    if (!subAgent) turn.typed += params.delta.length;
  } else {
    const { turnId } = params as { turnId?: string | null };
    const isOurs = subAgent !== undefined || !turnId || turnId === turn.progress.turnId;
    if (method === "item/started" || method === "item/completed") {
      const { item } = params;
      // The user is told of the provider's failure, and not of the interrupt that it led to.
      if (
        turn.providerFailure &&
        item.type === "agentMessage" &&
        REVIEW_INTERRUPTED.test(item.text)
      )
        return;
      if (isOurs) remember(turn, item, method === "item/completed", subAgent);
      if (item.type === "userMessage")
        effects.push({ action: "delivered", clientId: item.clientId ?? "" });
    }
    // Once our turn has ended, what starts on its thread is another client's.
    if (isOurs && (subAgent || !turn.progress.ending))
      effects.push({ action: "observe", notification, subAgent });
  }
  const [progress, events] = reduce(turn.progress, notification, subAgent);
  turn.progress = progress;
  for (const event of events) effects.push(event);
}

function remember(
  turn: Machine,
  item: ThreadItem,
  completed: boolean,
  subAgent: string | undefined,
): void {
  turn.seen = { id: item.id, completed, earlier: turn.seen };
  if (turn.reached !== "tools" && toolCallOf(item)) turn.reached = "tools";
  if (turn.reached === "nothing" && item.type === "userMessage") turn.reached = "model";
  if (item.type === "agentMessage" && !completed && !subAgent) {
    turn.message = { id: item.id, hasHole: false };
    turn.typed = 0;
  }
}

/** After a gap a notification may be old news, or a part of its item may be missing. */
function applyAfterGap(
  turn: Machine,
  notification: ServerNotification,
  subAgent: string | undefined,
  effects: Effect[],
): void {
  const { method, params } = notification;
  if (method === "item/completed")
    return completeItem(turn, params, params.item, subAgent, effects);
  if (method === "turn/completed") {
    const origin = { threadId: params.threadId, turnId: params.turn.id };
    for (const item of params.turn.items ?? []) {
      const completed = itemNotification("item/completed", origin, item);
      receive(turn, { type: "notification", notification: completed, subAgent }, effects);
    }
  }
  if (method === "item/started" && findSeen(turn, params.item.id)) return;
  const { itemId } = params as { itemId?: string };
  // A message with a hole in it is finished from its whole text.
  const isWhole = turn.message?.id === itemId && !turn.message?.hasHole;
  if (method === "item/agentMessage/delta" && !isWhole) return;
  if (!itemId || !findSeen(turn, itemId)?.completed) apply(turn, notification, subAgent, effects);
}

function completeItem(
  turn: Machine,
  { threadId, turnId }: Origin,
  item: ThreadItem,
  subAgent: string | undefined,
  effects: Effect[],
): void {
  const seen = findSeen(turn, item.id);
  if (seen?.completed) return;
  const origin = { threadId, turnId };
  if (!seen) apply(turn, itemNotification("item/started", origin, item), subAgent, effects);
  if (item.type === "agentMessage" && turn.message?.id === item.id && turn.message.hasHole) {
    const params = { ...origin, itemId: item.id, delta: item.text.slice(turn.typed) };
    if (params.delta) apply(turn, { method: "item/agentMessage/delta", params }, subAgent, effects);
  }
  apply(turn, itemNotification("item/completed", origin, item), subAgent, effects);
}

function itemNotification(
  method: "item/started" | "item/completed",
  origin: Origin,
  item: ThreadItem,
): ServerNotification {
  return { method, params: { ...origin, item } } as ServerNotification;
}
