import { hash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isDeepStrictEqual } from "node:util";

/** Who is asking. Each has a script of its own, so a sub-agent never takes its parent's step. */
export type Caller = "main" | "subAgent" | "guardian" | "review" | "compaction";

export interface InputItem {
  type?: string;
  role?: string;
  content?: string | ContentPart[];
  output?: string | ContentPart[];
  [field: string]: unknown;
}

interface ContentPart {
  type: string;
  text?: string;
  image_url?: string;
}

/** One request from Codex to the model. */
export interface ModelRequest {
  caller: Caller;
  threadId: string;
  model: string;
  /** `code`: tools are reached from JavaScript given to `exec`. `plain`: they are called directly. */
  toolStyle: "plain" | "code";
  transport: "websocket" | "http";
  /** The id of the ChatGPT account, or else a name for the API key. */
  account: string;
  headers: IncomingHttpHeaders;
  /** The Responses API body, with all that the model sees, even if Codex sent only what is new. */
  body: { input: InputItem[]; [field: string]: unknown };
  /** The text of each message of a role, oldest first. */
  messages(role: "user" | "assistant" | "developer"): string[];
  /** The text of each tool result, oldest first. */
  toolOutputs: string[];
  /** The URL of each image in a message or a tool result, oldest first. */
  images: string[];
  /** Whether a provider would find all of `earlier` in its cache: the same key, tools and start. */
  extends(earlier: ModelRequest): boolean;
}

const SUB_AGENTS: Record<string, Caller> = { guardian: "guardian", review: "review" };

/** What code mode puts before the output of a script that ran to its end. */
const SCRIPT_HEADER = /^Script completed\n.*\nOutput:\n*/;

export function describeRequest(
  transport: ModelRequest["transport"],
  headers: IncomingHttpHeaders,
  body: ModelRequest["body"],
): ModelRequest {
  const { input } = body;
  const ownTools = (body.tools ?? []) as unknown[];
  return {
    caller: callerOf(headers),
    threadId: String(headers["thread-id"]),
    model: String(body.model),
    // A thread that has left a code-mode model still has that model's tools in its input.
    toolStyle: offersExec(
      ownTools.length > 0 ? ownTools : input.flatMap(({ tools }) => tools ?? []),
    )
      ? "code"
      : "plain",
    transport,
    account: String(
      headers["chatgpt-account-id"] ??
        `key-${hash("sha256", headers.authorization ?? "").slice(0, 8)}`,
    ),
    headers,
    body,
    messages: (role) =>
      input
        .filter((item) => item.role === role && item.content)
        .map((item) => textOf(item.content)),
    toolOutputs: input
      .filter((item) => "output" in item)
      .map((item) => textOf(item.output).replace(SCRIPT_HEADER, "")),
    images: input
      .map(({ content, output }) => content ?? output)
      .flatMap((parts) => (Array.isArray(parts) ? parts : []))
      .flatMap((part) => part.image_url ?? []),
    extends: (earlier) =>
      isDeepStrictEqual(
        cachedPart(earlier.body),
        cachedPart({ ...body, input: input.slice(0, earlier.body.input.length) }),
      ),
  };
}

/** Ids and Codex's notes on an item are not shown to the model, and Codex adds them when it resends. */
function cachedPart({
  prompt_cache_key,
  instructions,
  tools,
  input,
}: ModelRequest["body"]): object {
  const items = input.map(({ id: _id, internal_chat_message_metadata_passthrough: _, ...item }) =>
    Object.fromEntries(Object.entries(item).filter(([, value]) => (value ?? null) !== null)),
  );
  return { prompt_cache_key, instructions, tools, items };
}

function callerOf(headers: IncomingHttpHeaders): Caller {
  const metadata = JSON.parse(String(headers["x-codex-turn-metadata"] ?? "{}"));
  if (metadata.request_kind === "compaction") return "compaction";
  const subAgent = headers["x-openai-subagent"];
  return subAgent ? (SUB_AGENTS[String(subAgent)] ?? "subAgent") : "main";
}

function offersExec(tools: unknown): boolean {
  return (
    Array.isArray(tools) &&
    tools.some((tool) => (tool.type === "custom" && tool.name === "exec") || offersExec(tool.tools))
  );
}

function textOf(content: InputItem["content"] = ""): string {
  return typeof content === "string"
    ? content
    : content
        .map((part) => part.text ?? "")
        .join("\n")
        .trim();
}
