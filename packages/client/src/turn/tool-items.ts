// Codex has an item type for each kind of tool. Here they become one `ToolCall` and `ToolOutcome`.
import { dispatchedCall, DISPATCHER_SERVER, ownToolName } from "@codex-harness/host-tools";
import type { FileUpdateChange, ThreadItem } from "@codex-harness/protocol";
import { shellScriptOf } from "../shell-script.ts";
import type { FileEdit, ToolCall, ToolOutcome } from "./events.ts";

export function toolCallOf(item: ThreadItem): ToolCall | undefined {
  const { id } = item;
  switch (item.type) {
    case "commandExecution":
      return {
        id,
        kind: "command",
        name: "exec",
        input: { command: shellScriptOf(item.command), cwd: item.cwd },
      };
    case "fileChange":
      return { id, kind: "patch", name: "apply_patch", input: { edits: item.changes.map(toEdit) } };
    case "mcpToolCall":
      return (
        (item.server === DISPATCHER_SERVER
          ? dispatchedCall(id, item.tool, item.arguments)
          : undefined) ?? {
          id,
          kind: "mcp",
          name: item.tool,
          server: item.server,
          input: item.arguments,
        }
      );
    case "dynamicToolCall":
      return (
        dispatchedCall(id, item.tool, item.arguments) ?? {
          id,
          kind: "host",
          name: ownToolName(item.tool),
          input: item.arguments,
        }
      );
    case "webSearch":
      return { id, kind: "builtin", name: "web_search", input: { query: item.query } };
    case "imageView":
      return { id, kind: "builtin", name: "view_image", input: { path: item.path } };
    case "imageGeneration":
      return {
        id,
        kind: "builtin",
        name: "image_generation",
        input: { prompt: item.revisedPrompt },
      };
    case "sleep":
      return { id, kind: "builtin", name: "sleep", input: { durationMs: item.durationMs } };
    case "collabAgentToolCall":
      return { id, kind: "builtin", name: item.tool, input: { prompt: item.prompt } };
    case "subAgentActivity":
      return item.kind === "started"
        ? { id, kind: "builtin", name: "spawnAgent", input: { task: item.agentPath } }
        : undefined;
    default:
      return undefined;
  }
}

export function toolOutcomeOf(item: ThreadItem): ToolOutcome {
  const reported = "status" in item ? item.status : "completed";
  if (reported === "inProgress") return { status: "unfinished", output: "" };
  const status = reported === "completed" || reported === "declined" ? reported : "failed";
  switch (item.type) {
    case "commandExecution":
      return {
        status,
        output: item.aggregatedOutput ?? "",
        ...(typeof item.exitCode === "number" && { exitCode: item.exitCode }),
      };
    case "mcpToolCall":
      return {
        status,
        output: item.error?.message ?? textOf(item.result?.content),
        ...imagesIn(item.result?.content),
      };
    case "dynamicToolCall":
      return { status, output: textOf(item.contentItems), ...imagesIn(item.contentItems) };
    case "imageView":
    case "imageGeneration":
      return { status, output: "", ...(status === "completed" && { images: 1 }) };
    default:
      return { status, output: "" };
  }
}

/** An edit as the lines of a diff. For a new or a deleted file, Codex sends the content in place of one. */
export function diffLines({ change, diff }: FileEdit): string[] {
  const mark = { add: "+", delete: "-", update: "" }[change];
  return diff
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => mark + line);
}

function toEdit({ path, kind, diff }: FileUpdateChange): FileEdit {
  return {
    path,
    change: kind.type,
    diff,
    ...(kind.type === "update" && kind.move_path && { movedTo: kind.move_path }),
  };
}

/** A part of a host tool's result, or of an MCP server's. */
type ResultPart = { type?: string; imageUrl?: string; data?: string; mimeType?: string } | null;

function imagesIn(content: unknown[] | null | undefined): Pick<ToolOutcome, "images" | "media"> {
  const media = ((content ?? []) as ResultPart[]).flatMap((part) =>
    part?.type === "image" || part?.type === "inputImage"
      ? {
          type: "image" as const,
          url: part.imageUrl ?? `data:${part.mimeType};base64,${part.data}`,
        }
      : [],
  );
  return media.length > 0 ? { images: media.length, media } : {};
}

function textOf(content: unknown[] | null | undefined): string {
  return (content ?? [])
    .flatMap((part) => (part as { text?: string } | null)?.text ?? [])
    .join("\n");
}

export function subAgentsOf(item: ThreadItem): { threadIds: string[]; spawned?: boolean } {
  if (item.type === "subAgentActivity")
    return { threadIds: [item.agentThreadId], spawned: item.kind === "started" };
  if (item.type !== "collabAgentToolCall") return { threadIds: [] };
  return {
    threadIds: item.receiverThreadIds ?? [],
    spawned: item.tool === "spawnAgent" && item.status === "completed",
  };
}
