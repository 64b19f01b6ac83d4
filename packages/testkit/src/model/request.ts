import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";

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
  headers: IncomingHttpHeaders;
  /** The Responses API body, whole. */
  body: { input: InputItem[]; [field: string]: unknown };
  /** The text of each message of a role, oldest first. */
  messages(role: "user" | "assistant" | "developer"): string[];
  /** The text of each tool result, oldest first. */
  toolOutputs: string[];
}

const SUB_AGENTS: Record<string, Caller> = { guardian: "guardian", review: "review" };

export async function readRequest(incoming: IncomingMessage): Promise<ModelRequest> {
  const { headers } = incoming;
  const bytes = await buffer(incoming);
  const body = JSON.parse(
    (headers["content-encoding"] === "zstd" ? zstdDecompressSync(bytes) : bytes).toString(),
  );
  const input: InputItem[] = body.input;
  return {
    caller: callerOf(headers),
    threadId: String(headers["thread-id"]),
    model: body.model,
    toolStyle:
      offersExec(body.tools) || input.some((item) => offersExec(item.tools)) ? "code" : "plain",
    headers,
    body,
    messages: (role) =>
      input
        .filter((item) => item.role === role && item.content)
        .map((item) => textOf(item.content)),
    toolOutputs: input.filter((item) => "output" in item).map((item) => textOf(item.output)),
  };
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
