// One of the caller's tools as an MCP server. Codex takes new servers whenever it loads a thread,
// but the caller's own tools only when the thread starts.
import { type Codex, CodexError, isLost, messageOf, type Tool } from "@codex-harness/client";
import { declarationOf, resultForModel } from "@codex-harness/client/internal";
import type { McpService } from "./server.ts";
import { type Endpoint, serverConfig } from "./thread-config.ts";

export interface ServedTool {
  /** The MCP server's name, which the model sees. */
  server: string;
  tool: Tool;
  /** As for hooks: it names one thread under one config. */
  key?: string | undefined;
}

/** Arguments that only the test call has. */
const PING = { "hook-relay/ping": true };

export function toolService(tool: Tool): McpService {
  const { description, inputSchema } = declarationOf(tool);
  return {
    // Codex adapts the name of an MCP tool itself.
    tools: [{ name: tool.name, description, inputSchema }],
    call: async (args, context) =>
      Object.keys(PING).every((key) => key in args)
        ? { content: [] }
        : resultForModel(() => tool.call(args, context)),
  };
}

export function toolConfig(tool: Tool, endpoint: Endpoint): Record<string, unknown> {
  // Like any tool of the caller's, it is the caller's to approve, and not Codex's.
  const config = { ...serverConfig(endpoint, tool.name), default_tools_approval_mode: "approve" };
  return { [`mcp_servers.${endpoint.server}`]: config };
}

/** A managed list of MCP servers turns ours off without a word, so Codex is made to call it. */
export async function requireServed(
  codex: Codex,
  threadId: string,
  { name: tool }: Tool,
  endpoint: Endpoint,
): Promise<void> {
  const ping = { threadId, server: endpoint.server, tool, arguments: PING };
  await codex.request("mcpServer/tool/call", ping).catch((error: unknown) => {
    throw isLost(error) ? error : notServed(endpoint, error);
  });
}

export function notServed({ url }: Endpoint, cause: unknown): CodexError {
  return new CodexError(
    "unsupported",
    `Codex cannot use the tool at ${new URL(url).origin}. Codex said: ${messageOf(cause)}`,
    { cause },
  );
}
