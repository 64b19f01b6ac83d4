// The thread config that points Codex's hooks at the relay, and makes Codex trust those alone.
import { hash } from "node:crypto";
import { HOOK_TIMEOUT_SECONDS, STARTUP_TIMEOUT_SECONDS } from "./budgets.ts";
import type { HookName } from "./hooks.ts";

export const HOOK_TOOL = "hook";

const TOOL_FIELDS = ["cwd", "tool_input", "tool_name"];

/** A field that a payload lacks fails the hook, so each event asks only for what it always has. */
export const EVENTS: Record<HookName, { name: string; key: string; fields: string[] }> = {
  preToolUse: { name: "PreToolUse", key: "pre_tool_use", fields: [...TOOL_FIELDS, "tool_use_id"] },
  postToolUse: {
    name: "PostToolUse",
    key: "post_tool_use",
    fields: [...TOOL_FIELDS, "tool_response", "tool_use_id"],
  },
  permissionRequest: { name: "PermissionRequest", key: "permission_request", fields: TOOL_FIELDS },
  stop: { name: "Stop", key: "stop", fields: ["last_assistant_message", "turn_id"] },
  afterCompaction: { name: "SessionStart", key: "session_start", fields: ["source"] },
};

export interface Endpoint {
  /** The relay's name among Codex's MCP servers. */
  server: string;
  url: string;
  token: string;
}

/** Codex's name for one of our hooks. `<session-flags>` is literal. */
export function hookKey(hook: HookName, platformFamily: string): string {
  const file =
    platformFamily === "windows"
      ? "C:\\<session-flags>\\config.toml"
      : "/<session-flags>/config.toml";
  return `${file}:${EVENTS[hook].key}:0:0`;
}

export function threadConfig(
  hooks: HookName[],
  endpoint: Endpoint,
  { keepWebSearch, platformFamily }: { keepWebSearch: boolean; platformFamily: string },
): Record<string, unknown> {
  const { server } = endpoint;
  const groups = hooks.map((hook) => [EVENTS[hook].name, [{ hooks: [handlerOf(hook, server)] }]]);
  const state = hooks.map((hook) => [
    hookKey(hook, platformFamily),
    { enabled: true, trusted_hash: trustHash(hook, server) },
  ]);
  return {
    // Spelled out, since a trusted repository's own config could otherwise switch each of them off.
    "features.hooks": true,
    [`mcp_servers.${server}`]: serverConfig(endpoint, HOOK_TOOL),
    hooks: { ...Object.fromEntries(groups), state: Object.fromEntries(state) },
    // No hook fires for typing into a running terminal, or for the provider's own web search.
    ...(hooks.includes("preToolUse") && {
      "features.unified_exec_tty": false,
      ...(!keepWebSearch && { web_search: "disabled" }),
    }),
  };
}

/** The relay as one of Codex's MCP servers, with one tool. */
export function serverConfig({ url, token }: Endpoint, tool: string): Record<string, unknown> {
  return {
    url,
    http_headers: { Authorization: `Bearer ${token}` },
    enabled: true,
    required: true,
    enabled_tools: [tool],
    disabled_tools: [],
    startup_timeout_sec: STARTUP_TIMEOUT_SECONDS,
    tool_timeout_sec: HOOK_TIMEOUT_SECONDS,
  };
}

// Codex hashes compact JSON with sorted keys and its defaults filled in, so these are in order.
function handlerOf(hook: HookName, server: string): object {
  const fields = [...EVENTS[hook].fields, "hook_event_name"].toSorted();
  return {
    input: Object.fromEntries(fields.map((field) => [field, `\${${field}}`])),
    // Only where a tool is at stake. On Stop, it would restart the model for as long as the relay is down.
    ...(fields.includes("tool_name") && { onFailure: "block" }),
    server,
    timeout: HOOK_TIMEOUT_SECONDS,
    tool: HOOK_TOOL,
    type: "mcp_tool",
  };
}

function trustHash(hook: HookName, server: string): string {
  return `sha256:${hash("sha256", JSON.stringify({ event_name: EVENTS[hook].key, hooks: [handlerOf(hook, server)] }))}`;
}
