// The MCP server through which the service offers an account's connectors.
import type { Connector } from "./account.ts";

export interface McpCall {
  id?: number | string;
  method: string;
  params?: { protocolVersion?: string; name?: string; arguments?: unknown };
}

/** The result of one call, or nothing for a method that the server lacks. */
export function answerMcp(
  { method, params }: McpCall,
  connectors: Connector[],
): object | undefined {
  const tools = connectors.flatMap((connector) =>
    Object.entries(connector.tools).map(([name, tool]) => ({
      ...tool,
      connector,
      name: `${connector.name.toLowerCase()}.${name}`,
    })),
  );
  switch (method) {
    case "initialize":
      return {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "connectors", version: "0" },
      };
    case "tools/list":
      return {
        tools: tools.map(({ name, readOnly = false, connector }) => ({
          name,
          description: `The tool ${name}.`,
          inputSchema: { type: "object" },
          annotations: { readOnlyHint: readOnly },
          _meta: {
            connector_id: connector.id,
            connector_name: connector.name,
            _codex_apps: { resource_uri: `/${connector.id}/${name}`, connector_id: connector.id },
          },
        })),
      };
    case "tools/call": {
      const tool = tools.find(({ name }) => name === params?.name);
      return tool && { content: [{ type: "text", text: tool.run(params?.arguments) }] };
    }
    case "resources/list":
      return { resources: [] };
    default:
      return undefined;
  }
}
