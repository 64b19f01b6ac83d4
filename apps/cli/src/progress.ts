import { relative } from "node:path";
import type { ToolCall, ToolEvent, TurnEvent } from "@codex-harness/client";
import { note } from "./terminal.ts";

const OUTPUT_LINES = 6;

/** What the user must see wherever stderr goes. */
export function showNews(event: TurnEvent, cwd: string): void {
  if (event.type === "notice") note(`Note: ${event.message}`, "yellow");
  else if (event.type === "message" && event.phase === "async") {
    note(
      [
        event.text,
        ...(event.questions ?? []).map(({ title, options }) => `${title} ${options.join(" / ")}`),
      ].join("\n"),
    );
  } else if (event.type === "media") note(`Image: ${event.path}`);
  else if (event.type === "review")
    note(`Codex's reviewer: ${event.status}. ${event.rationale ?? ""}`, "yellow");
  else if (event.type === "tool" && event.phase === "end") {
    if (event.status === "declined") note(`Not approved: ${describeCall(event, cwd)}`, "yellow");
    if (event.status === "blocked")
      note(`Blocked: ${describeCall(event, cwd)} (${event.output})`, "yellow");
  }
}

/** The running account of a turn, for someone who is watching. Paths are shown from `cwd`. */
export function showProgress(event: TurnEvent, cwd: string): void {
  if (event.type === "tool") showTool(event, cwd);
  else if (event.type === "message" && event.phase === "commentary") note(event.text);
  else if (event.type === "waiting" && event.on === "thread")
    note("Waiting for this session's current turn to end.", "dim");
  else if (event.type === "compaction" && event.phase === "start")
    note("Compacting the conversation.", "dim");
  else if (event.type === "retracted") note("A hook sent the answer back for another pass.", "dim");
}

function showTool(event: ToolEvent, cwd: string): void {
  if (event.phase === "start") {
    note(`${event.subAgent ? "(sub-agent) " : ""}${describeCall(event, cwd)}`, "cyan");
    if (event.kind === "patch")
      for (const { diff } of event.input.edits) note(excerpt(diff), "dim");
  } else if (event.phase === "end" && event.status !== "blocked") {
    if (event.output.trim()) note(excerpt(event.output), "dim");
    if (event.status === "failed")
      note(`  failed${event.exitCode === undefined ? "" : ` (exit ${event.exitCode})`}`, "red");
  }
}

function describeCall(call: ToolCall, cwd: string): string {
  if (call.kind === "command") return `$ ${call.input.command}`;
  if (call.kind === "patch")
    return call.input.edits
      .map(({ change, path }) => `${change} ${relative(cwd, path)}`)
      .join(", ");
  return `${call.name} ${JSON.stringify(call.input).slice(0, 200)}`;
}

function excerpt(text: string): string {
  const lines = text.trimEnd().split("\n");
  const more = lines.length > OUTPUT_LINES ? [`(${lines.length - OUTPUT_LINES} more lines)`] : [];
  return [...lines.slice(0, OUTPUT_LINES), ...more]
    .map((line) => `  ${line.slice(0, 200)}`)
    .join("\n");
}
