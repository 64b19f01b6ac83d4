import type { Tool } from "@codex-harness/client";
import type { HostTool } from "./host.ts";
import type { Settings } from "./settings/resolve.ts";

const NAMESPACE = "openclaw";
const DIRECT_NAMESPACE = "openclaw_direct";

/** The host's tools as Codex is offered them. */
export function offerTools(tools: readonly HostTool[], settings: Settings): Tool[] {
  return tools
    .filter(({ name }) => !settings.codexDynamicToolsExclude.includes(name))
    .map((tool) => {
      const directOnly = tool.catalogMode === "direct-only";
      return {
        name: tool.name,
        description: tool.description,
        inputSchema: tool.parameters,
        namespace: directOnly ? DIRECT_NAMESPACE : NAMESPACE,
        directOnly,
        deferLoading: !directOnly && settings.codexDynamicToolsLoading === "searchable",
        async call(args, context) {
          await checkArguments(tool, args);
          context.signal.throwIfAborted();
          return tool.execute(args, context);
        },
      };
    });
}

async function checkArguments({ parameters }: HostTool, args: unknown): Promise<void> {
  const { Validator } = await import("@cfworker/json-schema");
  // The validator writes on the schema that it is given.
  const { errors } = new Validator(JSON.parse(JSON.stringify(parameters)), "2019-09").validate(
    args,
  );
  if (errors.length > 0)
    throw new Error(`Invalid arguments: ${errors.map(({ error }) => error).join(" ")}`);
}
