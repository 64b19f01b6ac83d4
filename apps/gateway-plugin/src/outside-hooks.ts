// The gateway's plugin hooks for a review or a compaction, which has no attempt to call them through.
import type { Hooks } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import type { GatewaySession } from "./outside-turn.ts";

export function hooksOutsideTurn(
  { config, agentId, sessionKey, entry: { sessionId } }: GatewaySession,
  workspaceDir: string,
): Hooks {
  const ctx = { runId: crypto.randomUUID(), config, agentId, sessionKey, sessionId, workspaceDir };
  const compaction = { sessionFile: sessionKey, ctx };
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
    after_tool_call: ({ params, error, durationMs, ...call }) =>
      sdk.runAgentHarnessAfterToolCallHook({
        ...ctx,
        ...call,
        startArgs: params,
        startedAt: Date.now() - durationMs,
        ...(error && { error }),
      }),
    before_compaction: () => sdk.runAgentHarnessBeforeCompactionHook(compaction),
    after_compaction: () =>
      sdk.runAgentHarnessAfterCompactionHook({ ...compaction, compactedCount: -1 }),
  };
}
