// A turn's events in words, for `run` and `chat` alike.
import { relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { ToolCall, ToolEvent, TurnEvent } from "@codex-harness/client";
import { diffLines } from "@codex-harness/client/internal";
import { type Note, note, type Style } from "./terminal.ts";
import { waitReminder } from "./wait-reminder.ts";

const OUTPUT_LINES = 6;
const COMMAND_LINES = 12;
const DIFF_LINES = 40;
const LINE_LENGTH = 200;
const STEP_MARKS = { completed: "[x]", inProgress: "[>]", pending: "[ ]" };

/** Writes events to stderr: the news always, and the rest if someone is `watching`. */
export function reporter(cwd: string, watching: boolean): (event: TurnEvent) => void {
  const progressOf = narrator(cwd);
  const reminderOf = waitReminder();
  return (event) => {
    for (const { text, style } of reminderOf(event)) note(text, style);
    const spoken = event.type === "message" && (watching || event.phase === "async");
    if (spoken && event.phase !== "answer") note(event.text);
    for (const { text, style } of [...(watching ? progressOf(event) : []), ...newsOf(event, cwd)])
      note(text, style);
  };
}

/** What the user must see wherever stderr goes. */
export function newsOf(event: TurnEvent, cwd: string): Note[] {
  const warning = (text: string): Note[] => [{ text, style: "yellow" }];
  switch (event.type) {
    case "notice":
      return warning(`Note: ${event.message}`);
    case "message":
      return (event.questions ?? []).map(({ title, options }) => ({
        text: `${title} ${options.join(" / ")}`,
      }));
    case "media":
      return [{ text: `Image: ${event.path}` }];
    case "review":
      return warning(`Codex's reviewer: ${event.status}. ${event.rationale ?? ""}`);
    case "tool":
      if (event.phase !== "end") return [];
      if (event.status === "declined") return warning(`Not approved: ${describeCall(event, cwd)}`);
      return event.status === "blocked"
        ? warning(`Blocked: ${describeCall(event, cwd)} (${event.output})`)
        : [];
    default:
      return [];
  }
}

/** The running account of the work, without the model's messages. Paths are shown from `cwd`. */
export function narrator(cwd: string): (event: TurnEvent) => Note[] {
  let lastNamed: string | undefined;
  function aboutTool(event: Exclude<ToolEvent, { phase: "output" }>): Note[] {
    const outcome = event.phase === "end" ? outcomeOf(event) : [];
    // Calls run side by side, so an outcome may need its call named again.
    if (event.phase === "end" && (outcome.length === 0 || lastNamed === event.id)) return outcome;
    lastNamed = event.id;
    const text = `${event.subAgent ? "(sub-agent) " : ""}${describeCall(event, cwd)}`;
    return [{ text, style: "cyan" }, ...outcome];
  }
  return (event) => {
    if (event.type === "tool" && event.phase !== "output") return aboutTool(event);
    const text = asideOf(event);
    return text ? [{ text, style: "dim" }] : [];
  };
}

function asideOf(event: TurnEvent): string | undefined {
  if (event.type === "waiting" && event.on === "thread" && !event.forMs)
    return "Waiting for this session's current turn to end.";
  if (event.type === "compaction" && event.phase === "start") return "Compacting the conversation.";
  if (event.type === "retracted") return "A hook sent the answer back for another pass.";
  if (event.type !== "plan") return undefined;
  const steps = event.steps.map(({ step, status }) => `  ${STEP_MARKS[status]} ${step}`);
  return [`Plan: ${event.text ?? ""}`, ...steps].join("\n");
}

function outcomeOf(event: Extract<ToolEvent, { phase: "end" }>): Note[] {
  const { status, exitCode } = event;
  if (status === "blocked" || status === "declined") return [];
  const isDiff = event.kind === "patch" && status === "completed";
  const lines = isDiff ? event.input.edits.flatMap(diffLines) : outputLines(event.output);
  const notes = excerpt(lines, isDiff ? DIFF_LINES : OUTPUT_LINES).map((line): Note => ({
    text: `  ${clipped(line.trimEnd())}`,
    style: (isDiff && diffStyle(line)) || "dim",
  }));
  const failure = `  failed${exitCode === undefined ? "" : ` (exit ${exitCode})`}`;
  return status === "failed" ? [...notes, { text: failure, style: "red" }] : notes;
}

/** As a terminal would leave them: without colour, and with a progress bar at its last state. */
export function outputLines(output: string): string[] {
  const text = stripVTControlCharacters(output).trimEnd();
  return text ? text.split(/\r*\n/).map((line) => line.slice(line.lastIndexOf("\r") + 1)) : [];
}

export function diffStyle(line: string): Style | undefined {
  return line.startsWith("+") ? "green" : line.startsWith("-") ? "red" : undefined;
}

function describeCall(call: ToolCall, cwd: string): string {
  if (call.kind === "command")
    return `$ ${excerpt(call.input.command.split("\n"), COMMAND_LINES).join("\n> ")}`;
  if (call.kind === "patch")
    return call.input.edits
      .map(({ change, path }) => `${change} ${relative(cwd, path)}`)
      .join(", ");
  return `${call.name} ${clipped(JSON.stringify(call.input ?? {}))}`;
}

function excerpt(lines: string[], most: number): string[] {
  const gap = `(${lines.length - most} more lines)`;
  return lines.length > most + 1 ? lines.toSpliced(most / 2, lines.length - most, gap) : lines;
}

function clipped(line: string): string {
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH).toWellFormed()}…` : line;
}
