import { type Codex, CodexError } from "@codex-harness/client";
import type { ThreadItem } from "@codex-harness/protocol";

/** About 50,000 tokens, which leaves most of any model's context for the work ahead. */
const MOST_CHARACTERS = 200_000;

export interface History {
  /** Responses API messages, oldest first. */
  items: object[];
  /** What could not be carried, each as words for the user. */
  leftBehind: Set<string>;
}

/** The newest user and assistant messages of these threads, which are given oldest first. */
export async function readHistory(
  codex: Codex,
  threadIds: string[],
  signal: AbortSignal,
): Promise<History> {
  const leftBehind = new Set<string>();
  const items: object[] = [];
  let room = MOST_CHARACTERS;
  for await (const item of itemsNewestFirst(codex, threadIds, leftBehind, signal)) {
    const text = textOf(item, leftBehind);
    if (!text) continue;
    const [role, type] =
      item.type === "userMessage" ? ["user", "input_text"] : ["assistant", "output_text"];
    if (room > 0)
      items.push({ type: "message", role, content: [{ type, text: text.slice(-room) }] });
    room -= text.length;
    if (room < 0) {
      leftBehind.add("the oldest messages");
      break;
    }
  }
  return { items: items.toReversed(), leftBehind };
}

async function* itemsNewestFirst(
  codex: Codex,
  threadIds: string[],
  leftBehind: Set<string>,
  signal: AbortSignal,
): AsyncGenerator<ThreadItem> {
  for (const threadId of threadIds.toReversed()) {
    try {
      // The default view omits steers.
      for await (const turn of codex.list(
        "thread/turns/list",
        { threadId, itemsView: "full" },
        { signal },
      )) {
        yield* turn.items.toReversed();
      }
    } catch (error) {
      if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
      leftBehind.add(`everything said in thread ${threadId}`);
    }
  }
}

function textOf(item: ThreadItem, leftBehind: Set<string>): string {
  if (item.type === "agentMessage") return item.text;
  if (item.type !== "userMessage") {
    if ("status" in item) leftBehind.add("tool calls and their results");
    return "";
  }
  if (item.content.some((part) => part.type !== "text")) leftBehind.add("attachments");
  return item.content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}
