// A source thread as far as one of its turns. It stays the same however the source goes on.
import { type Codex, CodexError, itemReader } from "@codex-harness/client";
import { messageItem } from "@codex-harness/protocol";
import { inheritedMessages } from "./inherited-messages.ts";
import { isFinished, isOwnTurn, type Message, messagesOf } from "./messages.ts";
import {
  isArchived,
  type ReadOptions,
  readThread,
  summaryOf,
  type ThreadSummary,
} from "./summary.ts";

export interface Snapshot {
  threadId: string;
  lastTurnId: string;
}

export interface History {
  source: ThreadSummary;
  snapshot: Snapshot;
  /** Oldest first. */
  messages: Message[];
  /** Whether the bounds left anything out. */
  truncated: boolean;
  /** How many turns came after the snapshot's last. */
  laterTurns: number;
}

/** What a branch is given at most. The characters are about 50,000 tokens. */
export const HISTORY_BOUNDS = { messages: 200, characters: 200_000, oneMessage: 50_000 } as const;

/**
 * The newest messages up to `lastTurnId`, or by default up to the last finished turn. It reads no
 * further back than the bounds reach.
 */
export async function readHistory(
  codex: Codex,
  { threadId, lastTurnId }: { threadId: string; lastTurnId?: string | undefined },
  options: ReadOptions = {},
): Promise<History> {
  const thread = await readThread(codex, threadId, options);
  const source = summaryOf(thread, options);
  if (isArchived(thread))
    throw new CodexError("invalid", `Thread ${threadId} is archived. Restore it in Codex first.`);
  if (!lastTurnId && source.status === "active")
    throw new CodexError("busy", `Thread ${threadId} is running a turn. Branch it once that ends.`);

  const kept = new NewestMessages();
  let snapshot: Snapshot | undefined;
  let laterTurns = 0;
  const withItems = itemReader(codex, threadId, options);
  const params = { threadId, itemsView: "notLoaded" } as const;
  for await (const turn of codex.list("thread/turns/list", params, options)) {
    if (!isOwnTurn(thread, turn)) continue;
    if (!snapshot && (lastTurnId ? turn.id === lastTurnId : isFinished(turn)))
      snapshot = { threadId, lastTurnId: turn.id };
    if (!snapshot) laterTurns++;
    else if (!kept.addAll(messagesOf(await withItems(turn), options))) break;
  }
  if (!snapshot) {
    throw new CodexError(
      "invalid",
      lastTurnId
        ? `Thread ${threadId} no longer has the turn ${lastTurnId}, where it was branched.`
        : `Thread ${threadId} has no finished turn yet, so there is nothing to branch.`,
    );
  }
  if (!kept.isFull) kept.addAll(await inheritedMessages(codex, thread, options));
  const { messages, truncated } = kept;
  return { source, snapshot, messages: messages.toReversed(), truncated, laterTurns };
}

/** The messages as Responses API items, for `thread/inject_items`. */
export function itemsOf(messages: readonly Message[]): object[] {
  return messages.map(({ role, text }) => messageItem(role, [text]));
}

class NewestMessages {
  /** Newest first. */
  readonly messages: Message[] = [];
  truncated: boolean = false;
  isFull: boolean = false;
  #room: number = HISTORY_BOUNDS.characters;

  /** Takes messages that are older than all so far, oldest first. Returns whether they all fitted. */
  addAll(messages: Message[]): boolean {
    this.isFull = !messages.toReversed().every((message) => this.#add(message));
    return !this.isFull;
  }

  #add(message: Message): boolean {
    const text = bothEnds(message.text, HISTORY_BOUNDS.oneMessage);
    this.#room -= text.length;
    const fits = this.#room >= 0 && this.messages.length < HISTORY_BOUNDS.messages;
    if (fits) this.messages.push({ ...message, text });
    this.truncated ||= !fits || text !== message.text;
    return fits;
  }
}

function bothEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  const gap = "\n[The middle is left out.]\n";
  const half = Math.floor((length - gap.length) / 2);
  return (text.slice(0, half) + gap + text.slice(-half)).toWellFormed();
}
