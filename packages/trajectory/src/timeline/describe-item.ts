import { type ToolCall, toolCallOf, toolOutcomeOf } from "@codex-harness/client";
import type { ThreadItem } from "@codex-harness/protocol";
import type { Span } from "./types.ts";

export type Description = Pick<Span, "kind" | "label" | "details" | "problem">;

const WITHHELD = "(withheld)";

/** Nothing for an item that takes no part in a timeline. */
export function describeItem(item: ThreadItem): Description | undefined {
  switch (item.type) {
    case "userMessage":
      return message("User", textOf(item));
    case "agentMessage":
      return message("Assistant", item.text);
    case "reasoning":
      return message("Reasoning", (item.summary ?? []).join("\n\n"));
    case "hookPrompt":
      return message("Hook", item.fragments.map(({ text }) => text).join("\n"));
    case "contextCompaction":
      return { kind: "compaction", label: "Compaction", details: {} };
    default:
      return describeCall(item);
  }
}

export function textOf({ content }: Extract<ThreadItem, { type: "userMessage" }>): string {
  return content.map((part) => (part.type === "text" ? part.text : `[${part.type}]`)).join("\n");
}

/** The threads that an item starts or speaks to. */
export function subAgentsOf(item: ThreadItem): string[] {
  if (item.type === "collabAgentToolCall") return item.receiverThreadIds ?? [];
  return item.type === "subAgentActivity" && item.agentThreadId ? [item.agentThreadId] : [];
}

function message(speaker: string, text: string): Description {
  return { kind: "message", label: speaker, details: { Text: text } };
}

function describeCall(recorded: ThreadItem): Description | undefined {
  // Under redaction only an outline was kept.
  const item = Object.assign({ command: WITHHELD, changes: [] }, recorded);
  const call = toolCallOf(item);
  if (!call) return undefined;
  const { status, output, exitCode } = toolOutcomeOf(item);
  const [label, input] = inputOf(call);
  return {
    kind: item.type === "collabAgentToolCall" && item.tool === "wait" ? "subAgent" : "tool",
    label,
    problem: status === "completed" ? undefined : status,
    details: { ...input, Output: output, "Exit code": String(exitCode ?? "") },
  };
}

function inputOf(call: ToolCall): [label: string, details: Span["details"]] {
  if (call.kind === "command")
    return [`$ ${call.input.command}`, { Command: call.input.command, Folder: call.input.cwd }];
  if (call.kind === "patch") {
    const { edits } = call.input;
    const names = edits.map(({ change, path }) => `${change} ${path.replace(/.*[/\\]/, "")}`);
    return [
      names.join(", ") || `${call.name} ${WITHHELD}`,
      { Diff: edits.map(({ path, diff }) => `${path}\n${diff}`).join("\n") },
    ];
  }
  return [
    call.kind === "mcp" ? `${call.server}: ${call.name}` : call.name,
    { Arguments: JSON.stringify(call.input, null, 2) },
  ];
}
