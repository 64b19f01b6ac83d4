// Every tool is declared in a namespace. Outside one, a tool named like a built-in is accepted, and
// the built-in runs instead.
import { CodexError } from "@codex-harness/protocol";
import { declaredNamespace, LONGEST_NAMESPACE } from "./names.ts";
import type { ToolDescription } from "./tool.ts";

export const DEFAULT_NAMESPACE = "host";

/** Codex keeps whole namespaces out of code mode, so direct-only tools need one of their own. */
const DIRECT_SUFFIX = "_direct";
const LONGEST_BASE = LONGEST_NAMESPACE - DIRECT_SUFFIX.length;
const PLAIN_NAME = /^[a-z][a-z\d]*(_[a-z\d]+)*$/;

/** Codex's own tools, as its hooks name them. A test of the harness compares this with the real Codex. */
const CODEX_TOOLS = [
  "apply_patch",
  "copy_file",
  "create_goal",
  "environment_info",
  "exec_command",
  "get_context_remaining",
  "get_goal",
  "image_genimagegen",
  "list_agent_models",
  "list_available_plugins_to_install",
  "list_mcp_resource_templates",
  "list_mcp_resources",
  "new_context",
  "read_mcp_resource",
  "request_permissions",
  "request_plugin_install",
  "request_user_input_async",
  "send_message_to_user_async",
  "shell_command",
  "spawn_agent",
  "tool_search",
  "update_goal",
  "update_plan",
  "view_image",
  "wait_for_environment",
  "webrun",
  "write_stdin",
];
/** How the names of all of Codex's other tools start, and those of every MCP server's. */
const CODEX_NAMESPACES = [
  "clock",
  "collaboration",
  "history",
  "mcp__",
  "memories",
  "multi_agent_v1",
  "notes",
  "skills",
];

export function namespaceOf({
  namespace,
  directOnly,
}: Pick<ToolDescription, "namespace" | "directOnly">): string {
  if (namespace) return declaredNamespace(namespace);
  return directOnly ? directNamespace(DEFAULT_NAMESPACE) : DEFAULT_NAMESPACE;
}

export function directNamespace(namespace: string): string {
  return namespace + DIRECT_SUFFIX;
}

/** Undoes `directNamespace`, and leaves any other namespace as it is. */
export function baseNamespace(namespace: string): string {
  return namespace.endsWith(DIRECT_SUFFIX) ? namespace.slice(0, -DIRECT_SUFFIX.length) : namespace;
}

/** Throws `invalid` unless a host can offer all of its tools in this namespace. */
export function checkNamespace(namespace: string): void {
  const problem = problemWith(namespace);
  if (problem)
    throw new CodexError(
      "invalid",
      `The tool namespace ${JSON.stringify(namespace)} cannot be used. ${problem}`,
    );
}

function problemWith(namespace: string): string | undefined {
  if (typeof namespace !== "string" || !PLAIN_NAME.test(namespace))
    return 'Use lower-case letters, digits and single underscores, as in "my_app".';
  if (namespace.length > LONGEST_BASE) return `Use at most ${LONGEST_BASE} characters.`;
  if (baseNamespace(namespace) !== namespace)
    return `The ending "${DIRECT_SUFFIX}" is added for direct-only tools, so leave it out.`;
  if (declaredNamespace(namespace) !== namespace) return "OpenAI or Codex reserves it.";
  // Codex's hooks run a namespace and a name together, so `apply` and `_patch` would read as `apply_patch`.
  const lookalike =
    [...CODEX_TOOLS, ...CODEX_NAMESPACES].find((name) => name.startsWith(namespace)) ??
    CODEX_NAMESPACES.find((name) => namespace.startsWith(name));
  return lookalike && `A policy could not tell its tools from Codex's "${lookalike}".`;
}
