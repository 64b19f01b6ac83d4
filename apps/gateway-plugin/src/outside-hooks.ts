// The gateway's plugin hooks for work outside a turn, such as a `/cx` command, which has no attempt to call them through.
import type { Hooks } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import { workObservers } from "./hooks.ts";
import type { GatewaySession } from "./outside-turn.ts";

export function hooksOutsideTurn(
  { config, agentId, sessionKey, entry: { sessionId } }: GatewaySession,
  workspaceDir: string,
): Hooks {
  const ctx = { runId: crypto.randomUUID(), config, agentId, sessionKey, sessionId, workspaceDir };
  const before_tool_call: Hooks["before_tool_call"] = async (call, { cwd, signal }) => {
    const outcome = await sdk.runBeforeToolCallHook({
      ...call,
      ctx: { ...ctx, cwd },
      signal,
      // Only an attempt can put a prompt before an approver.
      approvalMode: "deny",
    });
    return outcome.blocked
      ? { block: true, blockReason: outcome.reason }
      : { params: outcome.params as typeof call.params };
  };
  return {
    // The gateway times each plugin's hook itself.
    timeoutMs: Infinity,
    ...(sdk.hasBeforeToolCallPolicy() && { before_tool_call }),
    ...workObservers(ctx, sessionKey),
  };
}
