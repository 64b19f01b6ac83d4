import type { Host } from "@codex-harness/harness";
import {
  embeddedAgentLog,
  loadCodexBundleMcpThreadConfig,
} from "openclaw/plugin-sdk/agent-harness-runtime";
import { type Attempt, defined } from "./sdk.ts";

/** The servers of the gateway's `mcp.servers` and of its plugins, for Codex to connect to. */
export async function mcpServersOf(attempt: Attempt): Promise<Host["mcpServers"]> {
  const { workspaceDir, agentId = "main", config: cfg, toolOverrides } = attempt;
  const { configPatch, userStaticServerNames } = await loadCodexBundleMcpThreadConfig(
    defined({ workspaceDir, agentId, cfg, toolOverrides }),
  );
  const servers = { ...configPatch?.mcp_servers };
  for (const name of userStaticServerNames) {
    const { command, args, env, cwd, url, headers, auth, transport, toolFilter, codex } =
      cfg?.mcp?.servers?.[name] ?? {};
    if (codex?.agents && !codex.agents.includes(agentId)) continue;
    const denied = [...(toolFilter?.exclude ?? []), ...(toolOverrides?.mcpToolsDeny?.[name] ?? [])];
    const hasPattern = [...(toolFilter?.include ?? []), ...denied].some((tool) =>
      tool.includes("*"),
    );
    if (hasPattern || auth === "oauth" || transport === "sse" || !/^[\w-]+$/.test(name)) {
      embeddedAgentLog.warn(
        `codex-harness: the MCP server "${name}" is left out. Codex cannot be given OAuth, SSE, a tool filter with *, or a name with other than letters, digits, _ and -.`,
      );
      continue;
    }
    servers[name] = defined({
      ...(command
        ? { command, args, cwd, env: asText(env) }
        : { url, http_headers: asText(headers) }),
      enabled_tools: toolFilter?.include,
      disabled_tools: denied,
      default_tools_approval_mode: codex?.defaultToolsApprovalMode,
    });
  }
  return Object.keys(servers).length > 0 ? servers : undefined;
}

function asText(
  values: Record<string, string | number | boolean> | undefined,
): Record<string, string> | undefined {
  return (
    values &&
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]))
  );
}
