import {
  DISPATCHER_NAME,
  DISPATCHER_SERVER,
  type Tool,
  toolDispatcher,
} from "@codex-harness/client";
import type { HostTool } from "./host.ts";
import { violations } from "./json-schema.ts";
import type { Settings } from "./settings/resolve.ts";

const NAMESPACE = "openclaw";
export const DIRECT_NAMESPACE = "openclaw_direct";

export type OfferedTool = Tool & Pick<HostTool, "schemaVaries">;

/** The host's tools as Codex is offered them. */
export function offerTools(tools: readonly HostTool[], settings: Settings): OfferedTool[] {
  return tools
    .filter(({ name }) => !settings.codexDynamicToolsExclude.includes(name))
    .map((tool) => {
      const directOnly = tool.catalogMode === "direct-only";
      return {
        name: tool.name,
        description: tool.description,
        inputSchema: tool.parameters,
        schemaVaries: tool.schemaVaries,
        namespace: directOnly ? DIRECT_NAMESPACE : NAMESPACE,
        directOnly,
        deferLoading: !directOnly && settings.codexDynamicToolsLoading === "searchable",
        async call(args, context) {
          const problem = await violations(tool.parameters, args);
          if (problem) throw new Error(`Invalid arguments: ${problem}`);
          context.signal.throwIfAborted();
          return tool.execute(args, context);
        },
      };
    });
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
