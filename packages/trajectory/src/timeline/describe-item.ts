import { relative } from "node:path";
import type { ToolCall } from "@codex-harness/client";
import {
  diffLines,
  toolCallOf,
  toolOutcomeOf,
  withoutCitations,
} from "@codex-harness/client/internal";
import type { ThreadItem } from "@codex-harness/protocol";
import type { Span } from "./types.ts";

export type Description = Pick<Span, "kind" | "label" | "details" | "problem">;

const WITHHELD = "(withheld)";

/** Nothing for an item that takes no part in a timeline. Paths are given from `cwd`. */
export function describeItem(item: ThreadItem, cwd: string | undefined): Description | undefined {
  switch (item.type) {
    case "userMessage":
      return describeMessage("User", textOf(item));
    case "agentMessage":
      return describeMessage("Assistant", withoutCitations(item.text));
    case "reasoning":
      return describeMessage("Reasoning", (item.summary ?? []).join("\n\n"));
    case "hookPrompt":
      return describeMessage("Hook", item.fragments.map(({ text }) => text).join("\n"));
    case "contextCompaction":
      return { kind: "compaction", label: "Compaction", details: {} };
    default:
      return describeCall(item, cwd);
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

function describeMessage(speaker: string, text: string): Description {
  return { kind: "message", label: speaker, details: { Text: text } };
}

function describeCall(recorded: ThreadItem, cwd: string | undefined): Description | undefined {
  // Under redaction only an outline was kept.
  const item = Object.assign({ command: WITHHELD, changes: [] }, recorded);
  const call = toolCallOf(item);
  if (!call) return undefined;
  const { status, output, exitCode } = toolOutcomeOf(item);
  const [label, input] = describeInput(call, cwd);
  return {
    kind: item.type === "collabAgentToolCall" && item.tool === "wait" ? "subAgent" : "tool",
    label,
    problem: status === "completed" ? undefined : status,
    details: { ...input, Output: output, "Exit code": String(exitCode ?? "") },
  };
}

function describeInput(
  call: ToolCall,
  cwd: string | undefined,
): [label: string, details: Span["details"]] {
  if (call.kind === "command")
    return [`$ ${call.input.command}`, { Command: call.input.command, Folder: call.input.cwd }];
  if (call.kind === "patch") {
    const edits = call.input.edits.map((edit) => ({
      ...edit,
      path: cwd ? relative(cwd, edit.path) : edit.path,
    }));
    const names = edits.map(({ change, path }) => `${change} ${path}`);
    return [
      names.join(", ") || `${call.name} ${WITHHELD}`,
      { Diff: edits.flatMap((edit) => [edit.path, ...diffLines(edit)]).join("\n") },
    ];
  }
  return [
    call.kind === "mcp" ? `${call.server}: ${call.name}` : call.name,
    { Arguments: JSON.stringify(call.input, null, 2) },
  ];
}
