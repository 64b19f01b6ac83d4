import type { ToolCall } from "@codex-harness/client";

const MOST_NAMED = 5;
const NAME_LENGTH = 80;

/** Tells the user what a turn that was cut off had started, newest last. */
export function describeStarted(calls: readonly ToolCall[]): string {
  if (calls.length === 0) return "No tool was seen to start.";
  const earlier = calls.length > MOST_NAMED ? [`${calls.length - MOST_NAMED} earlier calls`] : [];
  const names = [...earlier, ...calls.slice(-MOST_NAMED).map(nameOf)];
  return `It had started ${names.join(", ")}. Check what took effect before you repeat it.`;
}

function nameOf(call: ToolCall): string {
  const subject = subjectOf(call);
  if (!subject) return call.name;
  const short = subject.length > NAME_LENGTH ? `${subject.slice(0, NAME_LENGTH)}…` : subject;
  return `${call.name} ${JSON.stringify(short)}`;
}

function subjectOf(call: ToolCall): string | undefined {
  if (call.kind === "command") return call.input.command;
  return call.kind === "patch" ? call.input.edits?.map(({ path }) => path).join(" ") : undefined;
}
