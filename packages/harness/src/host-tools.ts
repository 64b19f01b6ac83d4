import {
  DISPATCHER_NAME,
  DISPATCHER_SERVER,
  isStandardSchema,
  type Tool,
  toolDispatcher,
  usableTools,
} from "@codex-harness/client";
import type { HostTool } from "./host.ts";
import { describable, violations } from "./json-schema.ts";
import type { Settings } from "./settings/resolve.ts";

const NAMESPACE = "openclaw";
export const DIRECT_NAMESPACE = "openclaw_direct";

export type OfferedTool = Tool & Pick<HostTool, "schemaVaries" | "gatesItself">;

const NO_PARAMETERS = { type: "object", properties: {} };

/** The host's tools as Codex is offered them, and a notice for each that cannot be. */
export function offerTools(
  all: readonly HostTool[],
  settings: Settings,
): { tools: OfferedTool[]; notices: string[] } {
  const byName = new Map<string, OfferedTool>();
  const leftOut: string[] = [];
  // In plain JavaScript, a list of tools may hold anything.
  for (const tool of all.map((each): HostTool => Object(each))) {
    if (settings.codexDynamicToolsExclude.includes(tool.name)) continue;
    const problem: string | false =
      (typeof tool.execute !== "function" && 'It has no "execute" function.') ||
      // Other libraries ask a person before they run such a tool, and here it would run unasked.
      (Boolean(Object(tool).needsApproval) &&
        'Its "needsApproval" has no effect here. Return requireApproval from a before_tool_call hook in its place.') ||
      (byName.has(tool.name) && "An earlier tool has the same name.");
    if (problem) leftOut.push(`The tool ${JSON.stringify(tool.name)} was left out. ${problem}`);
    else byName.set(tool.name, offered(tool, settings));
  }
  const { tools, notices } = usableTools([...byName.values()]);
  return { tools, notices: [...leftOut, ...notices] };
}

function offered(tool: HostTool, settings: Settings): OfferedTool {
  const directOnly = tool.catalogMode === "direct-only";
  // MCP and the AI SDK call it `inputSchema`. Ignored, it would leave the arguments unchecked.
  const written = tool.parameters ?? (tool as Partial<Tool>).inputSchema ?? NO_PARAMETERS;
  const schema = describable(written);
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: schema,
    schemaVaries: tool.schemaVaries,
    gatesItself: tool.gatesItself,
    namespace: directOnly ? DIRECT_NAMESPACE : NAMESPACE,
    directOnly,
    deferLoading: !directOnly && settings.codexDynamicToolsLoading === "searchable",
    async call(args, context) {
      // The client has already parsed the arguments with a Standard Schema.
      const problem = !isStandardSchema(schema) && (await violations(schema, args));
      if (problem) throw new Error(`Invalid arguments: ${problem}`);
      context.signal.throwIfAborted();
      return tool.execute(args, context);
    },
  };
}

export function dispatcherOf(tools: readonly Tool[]): Tool {
  return toolDispatcher(tools, DIRECT_NAMESPACE);
}

/** For loading a thread: a resume resends the calls that a dead host left open, and none may run twice. */
export function declarationsOf(tools: readonly Tool[]): Tool[] {
  const call = (): never => {
    throw new Error("The turn that made this call has ended. It may already have run.");
  };
  const own = tools.filter(({ name }) => name !== DISPATCHER_NAME);
  return [...own, dispatcherOf([])].map((tool) => ({ ...tool, call }));
}

/** For running a turn. A tool answers in both namespaces, since the thread may know it by the other. */
export function implementationsOf(tools: readonly Tool[]): Tool[] {
  const inBoth = [NAMESPACE, DIRECT_NAMESPACE].flatMap((namespace) =>
    tools.map((tool) => ({ ...tool, namespace })),
  );
  return [dispatcherOf(tools), ...inBoth];
}

/** Whether a name in one of Codex's hooks, which is a namespace and a name run together, is ours. */
export function isHostToolName(name: string): boolean {
  return name.startsWith(NAMESPACE) || name === `mcp__${DISPATCHER_SERVER}__${DISPATCHER_NAME}`;
}
