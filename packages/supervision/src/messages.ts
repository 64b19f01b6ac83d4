// What the user and the assistant said in a thread. Reasoning and tools' records are never read out.
import { type Codex, itemReader } from "@codex-harness/client";
import { withoutCitations } from "@codex-harness/client/internal";
import type { Thread, ThreadItem, Turn, UserInput } from "@codex-harness/protocol";
import { pageSize } from "./catalogue.ts";
import { inheritedMessages } from "./inherited-messages.ts";
import {
  type ReadOptions,
  readThread,
  sourceOf,
  summaryOf,
  type ThreadSummary,
} from "./summary.ts";

export interface Message {
  /** Unique in its thread, and the same on every reading. */
  id: string;
  turnId: string;
  role: "user" | "assistant";
  text: string;
  /** When its turn started, in milliseconds since the epoch. */
  time: number;
}

export interface Conversation {
  thread: ThreadSummary;
  /** Oldest first. */
  messages: Message[];
  /** The turns here that have no end. Codex cannot say whether one is running elsewhere or crashed. */
  unfinishedTurnIds: string[];
  /** Set if there are earlier turns. */
  nextCursor: string | undefined;
}

export interface ConversationQuery {
  /** How many turns. By default 10. More than 100 gives 100. */
  limit?: number | undefined;
  cursor?: string | undefined;
}

const DEFAULT_TURNS = 10;

/** A thread's latest turns or, given a cursor, those before them. */
export async function readConversation(
  codex: Codex,
  threadId: string,
  { limit, cursor }: ConversationQuery = {},
  options: ReadOptions = {},
): Promise<Conversation> {
  const thread = await readThread(codex, threadId, options);
  const { data, nextCursor } = await codex.request(
    "thread/turns/list",
    { threadId, cursor, limit: pageSize(limit, DEFAULT_TURNS), itemsView: "notLoaded" },
    options,
  );
  const turns = data.filter((turn) => isOwnTurn(thread, turn)).toReversed();
  const withItems = itemReader(codex, threadId, options);
  const messages = nextCursor ? [] : await inheritedMessages(codex, thread, options);
  for (const turn of turns) messages.push(...messagesOf(await withItems(turn), options));
  return {
    thread: summaryOf(thread, options),
    messages,
    unfinishedTurnIds: turns.filter((turn) => !isFinished(turn)).map(({ id }) => id),
    nextCursor: nextCursor ?? undefined,
  };
}

/** A turn that crashed, or runs in another process, reads as `interrupted` with no time of ending. */
export function isFinished({ status, completedAt }: Turn): boolean {
  return status === "interrupted" ? Boolean(completedAt) : status !== "inProgress";
}

/** A review stores its reviewer's work as a turn under another's id. So does a sub-agent, all of its own. */
export function isOwnTurn(thread: Thread, { id, rootTurnId }: Turn): boolean {
  return (rootTurnId ?? id) === id || sourceOf(thread) === "subAgent";
}

export function messagesOf(
  { id: turnId, items, startedAt }: Turn,
  options: ReadOptions,
): Message[] {
  const time = (startedAt ?? 0) * 1000;
  return items
    .flatMap((item) => messageIn(item, options) ?? [])
    .filter(({ text }) => text.trim())
    .map((said, index) => ({ id: `${turnId}:${said.role}:${index}`, turnId, ...said, time }));
}

function messageIn(
  item: ThreadItem,
  { usersWords = String }: ReadOptions,
): Pick<Message, "role" | "text"> | undefined {
  if (item.type === "userMessage")
    return { role: "user", text: usersWords(item.content.map(textOf).join("\n")) };
  // A plan here is the answer of a turn in plan mode.
  if (item.type === "agentMessage" || item.type === "plan")
    return { role: "assistant", text: withoutCitations(item.text) };
  return undefined;
}

function textOf(input: UserInput): string {
  if (input.type === "text") return input.text;
  return "name" in input
    ? `[${input.type}: ${input.name}]`
    : `[${input.type.replace("local", "").toLowerCase()}, left out]`;
}
