// Codex fixes a thread's tools when it starts. A thread that starts with the dispatcher can still
// be given others later, without a change to its request that would cost the provider's cache.
import { ownToolName } from "./names.ts";
import type { AnyTool, Tool } from "./tool.ts";
import { usableTool } from "./usable-tools.ts";

export const DISPATCHER_NAME = "call_host_tool";
/** The MCP server that has the dispatcher, for a thread that was started without it. */
export const DISPATCHER_SERVER = "host_tools";

interface Dispatch {
  tool?: unknown;
  arguments?: unknown;
  describe?: unknown;
}

/**
 * A tool that calls any of `tools` by name. Declare it with none when the thread starts, and pass
 * it again with each turn's. The model must be told their names, as in `additionalContext`.
 */
export function toolDispatcher(tools: readonly AnyTool[], namespace?: string): Tool {
  return {
    name: DISPATCHER_NAME,
    namespace,
    // The model is told to call it by name, which code mode would allow only from a script.
    directOnly: true,
    description:
      "Calls a tool that the host has announced as new or changed, or only describes it.",
    inputSchema: {
      type: "object",
      properties: {
        tool: { type: "string" },
        arguments: { type: "object", additionalProperties: true },
        describe: { type: "boolean" },
      },
      required: ["tool"],
    },
    call(args, context) {
      const { tool: name, arguments: input, describe } = (args ?? {}) as Dispatch;
      // A tool whose parameters have changed is known to the model by its declared name too.
      const named = tools.find((each) => each.name === ownToolName(String(name)));
      if (!named) throw new Error(`The tool ${JSON.stringify(name)} is not available now.`);
      const target = usableTool(named);
      const { description, inputSchema: parameters } = target;
      return describe === true
        ? { name, description, parameters }
        : target.call(input ?? {}, context);
    },
  };
}

/** A call of the dispatcher's as the call that it stands for, so that it is shown like any other. */
export function dispatchedCall(
  id: string,
  toolName: string,
  args: unknown,
): { id: string; kind: "host"; name: string; input: unknown } | undefined {
  if (toolName !== DISPATCHER_NAME) return undefined;
  const { tool: name, arguments: input, describe } = (args ?? {}) as Dispatch;
  if (typeof name !== "string" || describe === true) return undefined;
  return { id, kind: "host", name: ownToolName(name), input: input ?? {} };
}
