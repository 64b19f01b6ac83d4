import type { ToolCall } from "@codex-harness/client";

const MOST_NAMED = 5;
const NAME_LENGTH = 80;

/** Tells the user what a turn that was cut off had started, newest last. */
export function describeStarted(started: readonly ToolCall[]): string {
  const calls = started.filter((call) => !isExplained(call, started));
  if (calls.length === 0) return "No tool was seen to start.";
  const earlier = calls.length > MOST_NAMED ? [`${calls.length - MOST_NAMED} earlier calls`] : [];
  const names = [...earlier, ...calls.slice(-MOST_NAMED).map(nameOf)];
  return `It had started ${names.join(", ")}. Check what took effect before you repeat it.`;
}

/** Whether this is a script of code mode whose every call has been seen by itself, among `others`. */
export function isExplained(call: ToolCall, others: readonly ToolCall[]): boolean {
  const script = scriptOf(call);
  if (script === undefined) return false;
  const names = [...script.matchAll(/\btools\.(\w+)/g)].map(([, name = ""]) => name);
  const commands = commandsIn(script);
  const seen = (name: string): boolean =>
    name === "exec_command"
      ? commands.length > 0 &&
        commands.every((each) => others.some((other) => subjectOf(other) === each))
      : others.some((other) => name.endsWith(other.name));
  return names.length > 0 && names.every(seen);
}

function nameOf(call: ToolCall): string {
  const script = scriptOf(call);
  const subject = script === undefined ? subjectOf(call) : commandsIn(script).join("; ") || script;
  if (!subject) return call.name;
  const short = subject.length > NAME_LENGTH ? `${subject.slice(0, NAME_LENGTH)}…` : subject;
  return `${script === undefined ? call.name : "a script that runs"} ${JSON.stringify(short)}`;
}

function subjectOf(call: ToolCall): string | undefined {
  if (call.kind === "command") return call.input.command;
  return call.kind === "patch" ? call.input.edits?.map(({ path }) => path).join(" ") : undefined;
}

/** Codex announces a command a moment after it has begun. Until then, its script is the only sign of it. */
function scriptOf({ name, input }: ToolCall): string | undefined {
  const script = (input as { input?: unknown } | undefined)?.input;
  return name === "code" && typeof script === "string" ? script : undefined;
}

function commandsIn(script: string): string[] {
  return [...script.matchAll(/\bcmd"?:\s*"((?:[^"\\]|\\.)*)"/g)].map(([, text = ""]) =>
    text.replace(/\\(.)/g, (_, escaped: string) => (escaped === "n" ? "\n" : escaped)),
  );
}
