// Cuts a frame down to what is useful and safe to record.

export interface Message {
  id?: number | string;
  method?: string;
  params?: { threadId?: string; item?: { type?: string }; [field: string]: unknown };
  result?: { thread?: { id?: string } };
}

const LONGEST_TEXT = 32_000;

/** Replies that repeat any client's thread's stored, unredacted past, the user's config or files, or a person's answer, which may be a secret. */
const UNRECORDED_REPLY =
  /^(thread\/(list|read|fork|revert|search|(turns|items|timeline)\/)|config\/|fs\/|item\/tool\/requestUserInput)/;

/** Methods that cannot hold a tool's output or arguments. It is an allow list, so a new method is withheld. */
const WITHOUT_TOOL_TEXT =
  /^(turn\/(start|steer|interrupt|started|completed)|thread\/(start|resume|status|tokenUsage|compact)|item\/(agentMessage|reasoning)\/|hook\/|error$|initialize)/;
const ITEMS_WITHOUT_TOOL_TEXT = new Set([
  "userMessage",
  "agentMessage",
  "reasoning",
  "contextCompaction",
  "hookPrompt",
]);
/** The only fields that are kept of a frame whose tool text is withheld. */
const OUTLINE = new Set([
  "id",
  "method",
  "params",
  "item",
  "type",
  "threadId",
  "turnId",
  "itemId",
  "callId",
  "tool",
  "server",
  "status",
  "exitCode",
  "durationMs",
  "kind",
  "receiverThreadIds",
  "agentThreadId",
  "requestId",
  "reviewId",
  "review",
]);

/** `method` is the frame's own or, for a response, that of its request. */
export function trimFrame(message: Message, method: string, withholdResults: boolean): unknown {
  if (!message.method && message.result && UNRECORDED_REPLY.test(method))
    return { id: message.id, result: "[not recorded]" };
  // These items repeat an earlier thread's conversation, where a rewind could not reach them.
  if (message.method === "thread/inject_items")
    return { ...message, params: { ...message.params, items: "[not recorded]" } };
  const safe =
    WITHOUT_TOOL_TEXT.test(method) || ITEMS_WITHOUT_TOOL_TEXT.has(message.params?.item?.type ?? "");
  const json = JSON.stringify(message, withholdResults && !safe ? [...OUTLINE] : null);
  return JSON.parse(json, (key, value) => {
    // A preview is a thread's first message, which for a fork is another client's.
    if (key === "preview" && method.startsWith("thread/")) return undefined;
    if (typeof value !== "string" || value.length <= LONGEST_TEXT) return value;
    return `${value.slice(0, LONGEST_TEXT)}[${value.length - LONGEST_TEXT} more]`;
  });
}
