// Codex's own tools, under the names and parameters that a policy knows from OpenClaw.
import type { ToolCall } from "@codex-harness/client";
import type { ToolUse } from "@codex-harness/hook-relay";
import type { ToolCallEvent } from "../hooks/hooks.ts";

type Params = ToolCallEvent["params"];
export type NativeCall = Pick<ToolCallEvent, "toolName" | "params">;

const RENAMED: Record<string, string> = {
  Bash: "exec",
  image_genimagegen: "image_generation",
  webrun: "web_search",
  spawnAgent: "spawn_agent",
};
/** A hook gets a tool's namespace and name run together. */
const NAMESPACE = /^(collaboration|multi_agent_v1|clock)/;

export function callOfUse({ toolName: name, input }: ToolUse): NativeCall {
  const toolName = RENAMED[name] ?? name.replace(NAMESPACE, "");
  // OpenClaw calls a patch's text `input`, and Codex `command`. A policy may use either.
  return {
    toolName,
    params: toolName === "apply_patch" ? { input: input.command, command: input.command } : input,
  };
}

/** For a call that no hook saw on its way in. */
export function callOfEvent(call: ToolCall): NativeCall {
  if (call.kind === "command") return { toolName: "exec", params: { command: call.input.command } };
  const toolName =
    call.kind === "mcp"
      ? `mcp__${call.server}__${call.name}`.replace(/\W/g, "_")
      : (RENAMED[call.name] ?? call.name);
  return { toolName, params: (call.input ?? {}) as Params };
}

export function mergeParams(toolName: string, params: Params, changes: Params): Params {
  if (toolName !== "exec" && toolName !== "apply_patch") return { ...params, ...changes };
  const changed = Object.keys(changes).filter(
    (key) => changes[key] !== undefined && changes[key] !== params[key],
  );
  // Codex would ignore any other change, and run the call as if the policy had not made it.
  const impossible = changed.find((key) => !(key in params) || typeof changes[key] !== "string");
  if (impossible)
    throw new Error(
      `Only the text of ${toolName} can be rewritten, not "${impossible}" to ${JSON.stringify(changes[impossible])}`,
    );
  const [text = params.command, other = text] = changed.map((key) => changes[key]);
  if (other !== text) throw new Error("The patch was rewritten in two different ways");
  return toolName === "exec" ? { command: text } : { input: text, command: text };
}

export function inputOf({ toolName, params }: NativeCall): Params {
  return toolName === "apply_patch" ? { command: params.command } : params;
}

/** A blocked call has no item of Codex's, so its events are made from this. */
export function eventCallOf(
  { toolName: name, params }: NativeCall,
  id: string,
  cwd: string,
): ToolCall {
  return name === "exec"
    ? { id, name, kind: "command", input: { command: String(params.command), cwd } }
    : { id, name, kind: "builtin", input: inputOf({ toolName: name, params }) };
}
