// The gateway's plugin hooks, as the harness calls them for Codex's own tools and turns.
import type { Hooks } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import type { Attempt } from "./sdk.ts";

type HookContext = Parameters<typeof sdk.runAgentHarnessLlmInputHook>[0]["ctx"];

export function hooksOf(attempt: Attempt, past: sdk.AgentMessage[]): Hooks[] {
  return [deciders(attempt), observers(attempt, past)];
}

/** Only those that some plugin has registered, since each makes Codex call the relay. */
function deciders(attempt: Attempt): Hooks {
  const { runId, sessionId, hostCapabilities } = attempt;
  const before_tool_call: Hooks["before_tool_call"] = async (call, { cwd, signal }) => {
    const outcome = await hostCapabilities.runBeforeToolCall({
      ...call,
      nativeOperation: { cwd },
      signal,
    });
    return outcome.blocked
      ? { block: true, blockReason: outcome.reason }
      : { params: outcome.params as typeof call.params };
  };
  const before_agent_finalize: Hooks["before_agent_finalize"] = (event) =>
    sdk.runAgentHarnessBeforeAgentFinalizeHook({
      event: { ...event, runId, sessionId },
      ctx: contextOf(attempt),
    });
  return {
    // The gateway times each plugin's hook itself, and waits for a `requireApproval` inside the call.
    timeoutMs: Infinity,
    ...(sdk.hasBeforeToolCallPolicy() && { before_tool_call }),
    ...(sdk.getAgentHarnessHookRunner()?.hasHooks("before_agent_finalize") && {
      before_agent_finalize,
    }),
  };
}

function observers(attempt: Attempt, historyMessages: sdk.AgentMessage[]): Hooks {
  const { runId, sessionId, sessionFile, provider } = attempt;
  const ctx = contextOf(attempt);
  const run = { runId, sessionId, provider };
  return {
    ...workObservers(ctx, sessionFile),
    llm_input: (event) =>
      sdk.runAgentHarnessLlmInputHook({ event: { ...event, ...run, historyMessages }, ctx }),
    llm_output: (event) => sdk.runAgentHarnessLlmOutputHook({ event: { ...event, ...run }, ctx }),
    agent_end: ({ error, ...event }) =>
      sdk.awaitAgentHarnessAgentEndHook({
        event: { ...event, runId, ...(error && { error }) },
        ctx,
      }),
  };
}

/** Those that a review or a compaction has too. */
export function workObservers(ctx: HookContext, sessionFile: string): Hooks {
  return {
    after_tool_call: ({ params, error, durationMs, ...call }) =>
      sdk.runAgentHarnessAfterToolCallHook({
        ...ctx,
        ...call,
        startArgs: params,
        startedAt: Date.now() - durationMs,
        ...(error && { error }),
      }),
    before_compaction: () => sdk.runAgentHarnessBeforeCompactionHook({ sessionFile, ctx }),
    // Codex does not say how many messages it folded.
    after_compaction: () =>
      sdk.runAgentHarnessAfterCompactionHook({ sessionFile, ctx, compactedCount: -1 }),
  };
}

export function contextOf(attempt: Attempt): HookContext {
  const {
    runId,
    agentId,
    sessionKey,
    sessionId,
    workspaceDir,
    trigger,
    config,
    provider: modelProviderId,
    modelId,
  } = attempt;
  return {
    runId,
    sessionId,
    workspaceDir,
    modelProviderId,
    modelId,
    ...sdk.buildAgentHookContextChannelFields(attempt),
    ...(agentId && { agentId }),
    ...(sessionKey && { sessionKey }),
    ...(trigger && { trigger }),
    ...(config && { config }),
  };
}
