// Codex's own tools cannot follow the gateway's finer rules. So a turn that has any loses them all,
// and works with the gateway's tools, which do.
import type { Limits } from "@codex-harness/harness";
import { resolveAttemptFsWorkspaceOnly } from "openclaw/plugin-sdk/agent-harness-runtime";
import { type Attempt, defined } from "./sdk.ts";

export const HOST_TOOLS_ONLY: Limits = {
  nativeTools: false,
  sandbox: "read-only",
  escalation: "nobody",
};

/** `hookAllows` is the list of tools that a `before_prompt_build` narrowed the turn to. */
export function isRestricted(attempt: Attempt, hookAllows: string[] | undefined): boolean {
  const { config, agentId = "main", permissionMode = "full", execOverrides } = attempt;
  const execHost =
    execOverrides?.host ??
    config?.agents?.entries?.[agentId]?.tools?.exec?.host ??
    config?.tools?.exec?.host;
  return [
    attempt.pluginHarnessToolPolicyRestricted,
    attempt.disableTools,
    attempt.toolExecutionAllow,
    [attempt.toolsAllow, hookAllows].some((list) => list && !list.includes("*")),
    attempt.sandbox?.enabled,
    permissionMode !== "full",
    execHost === "node" || execHost === "sandbox",
    attempt.memoryFlushWritePath,
    attempt.forceRestartSafeTools,
    attempt.requireWorkspaceOnly,
    resolveAttemptFsWorkspaceOnly({ sessionAgentId: agentId, ...defined({ config }) }),
  ].some(Boolean);
}
