// The gateway's own tools, as the harness offers them to Codex.
import { AsyncLocalStorage } from "node:async_hooks";
import { messageOf } from "@codex-harness/client";
import type { HostTool, Limits } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import { type Attempt, defined } from "./sdk.ts";
import type { ToolEffects } from "./tool-effects.ts";
import { searchRulesOf } from "./web-search.ts";

/** Codex's shell does their work, while it has one. */
export const SHELL_AND_FILES: readonly string[] = [
  "exec",
  "process",
  "read",
  "write",
  "edit",
  "apply_patch",
];

/** Those that the gateway's policy leaves to this turn and its sender. */
export function toolSurfaceOf(attempt: Attempt, effects: ToolEffects): sdk.AnyAgentTool[] {
  const {
    hostCapabilities,
    model,
    permissionMode: mode,
    workspaceDir,
    messageChannel,
    onToolResult,
  } = attempt;
  if (attempt.disableTools || !hostCapabilities.createToolSurface) return [];
  const { gatewaySearch, fetchHosts } = searchRulesOf(attempt);
  const tools = hostCapabilities.createToolSurface({
    ...defined({
      ...sdk.buildEmbeddedAttemptToolRunContext(attempt),
      ...pick(attempt, PASSED_ON),
      sessionKey: attempt.sandboxSessionKey ?? attempt.sessionKey,
      runSessionKey: attempt.sessionKey,
      policyAgentId: attempt.sandboxAgentId,
      workspaceDir:
        attempt.sandbox?.enabled && attempt.sandbox.workspaceAccess !== "rw"
          ? attempt.sandbox.workspaceDir
          : workspaceDir,
      spawnWorkspaceDir: workspaceDir,
      messageProvider: messageChannel ?? attempt.messageProvider,
      toolPolicyMessageProvider: attempt.messageProvider ?? messageChannel,
      inboundEventKind: attempt.currentInboundEventKind,
      authProfileStore: attempt.toolAuthProfileStore ?? attempt.authProfileStore,
      sessionPermissionPolicy: mode && { mode, root: attempt.sessionRoot ?? workspaceDir },
      questionPrompt: onToolResult && defined({ send: onToolResult, messageChannel }),
    }),
    modelProvider: attempt.provider,
    modelHasVision: model.input.includes("image"),
    exec: { ...attempt.execOverrides, ...defined({ elevated: attempt.bashElevated }) },
    forceMessageTool:
      attempt.forceMessageTool === true || attempt.sourceReplyDeliveryMode === "message_tool_only",
    // On every turn, so that the prompt need not announce it for each heartbeat and withdraw it after.
    enableHeartbeatTool: true,
    forceHeartbeatTool: true,
    webSearchEnabled: gatewaySearch,
    // Otherwise the gateway would withhold its search where it expects the provider to have one.
    suppressManagedWebSearch: false,
    ...(fetchHosts && { webFetchHostnameAllowlistRef: { value: fetchHosts } }),
    onYield: (_, acknowledgment) => effects.yielded(acknowledgment),
  });
  // After a restart the gateway may not know what the turn had done, so nothing may be done twice.
  return attempt.forceRestartSafeTools ? tools.filter(isHarmlessTwice) : tools;
}

function isHarmlessTwice(tool: sdk.AnyAgentTool): boolean {
  const plugin = sdk.getPluginToolMeta(tool);
  return plugin ? plugin.replaySafe === true && !plugin.mcp : sdk.isAgentToolReplaySafe(tool);
}

const PASSED_ON = [
  "agentId",
  "agentDir",
  "config",
  "sessionId",
  "runId",
  "cwd",
  "sandbox",
  "abortSignal",
  "modelId",
  "skillsSnapshot",
  "requireWorkspaceOnly",
  "disableMessageTool",
  "requireExplicitMessageTarget",
  "allowGatewaySubagentBinding",
  "delegationCapability",
  "inputProvenance",
  "trustedInternalHandoff",
  "conversationRecall",
  "preparedModelRuntime",
  "oneShotCliRun",
  "onToolOutcome",
  "isTurnTainted",
] as const;

function pick<Key extends keyof Attempt>(
  attempt: Attempt,
  names: readonly Key[],
): { [Name in Key]: Attempt[Name] } {
  return Object.fromEntries(names.map((name) => [name, attempt[name]])) as never;
}

export function hostToolsOf(
  attempt: Attempt,
  surface: sdk.AnyAgentTool[],
  limits: Limits,
  effects: ToolEffects,
): HostTool[] {
  const { agentId, sessionId, sessionKey, runId, toolExecutionAllow, trigger } = attempt;
  const middleware = sdk.createAgentToolResultMiddlewareRunner({
    runtime: "codex",
    ...defined({ agentId, sessionId, sessionKey, runId }),
  });
  // Codex calls from its connection's context, in which the gateway takes this turn to be over.
  const inTurn = AsyncLocalStorage.snapshot();
  const hasShell = limits.shell !== false && limits.nativeTools !== false;

  async function run(
    tool: sdk.AnyAgentTool,
    given: unknown,
    toolCallId: string,
    signal: AbortSignal,
  ): Promise<unknown> {
    const toolName = tool.name;
    if (
      toolExecutionAllow?.includes(toolName) === false ||
      (toolName === sdk.HEARTBEAT_RESPONSE_TOOL_NAME && trigger !== "heartbeat")
    )
      throw new Error(`${toolName} is not available in this turn.`);
    const args = (tool.prepareArguments?.(given) ?? given) as Record<string, unknown>;
    const raw = await tool.execute(toolCallId, args, signal).catch((error: unknown) => ({
      content: [{ type: "text" as const, text: messageOf(error) }],
      details: { status: "error", error: messageOf(error) },
    }));
    const ran = (sdk.consumeAdjustedParamsForToolCall(toolCallId, runId) ?? args) as typeof args;
    const call = {
      toolCallId,
      toolName,
      args: ran,
      result: raw,
      isError: sdk.isToolResultError(raw),
    };
    const result = await middleware.applyToolResultMiddleware(call);
    effects.note(call, result);
    return { content: result.content, isError: call.isError || sdk.isToolResultError(result) };
  }

  return surface
    .filter(({ name }) => !(hasShell && SHELL_AND_FILES.includes(name)))
    .map((tool) => ({
      name: tool.name,
      description: tool.description,
      parameters: tool.parameters,
      catalogMode: tool.catalogMode,
      gatesItself: true,
      // It differs between a heartbeat and a chat turn, which must share their thread.
      schemaVaries: tool.name === "message",
      execute: (args, { callId, signal }) => inTurn(run, tool, args, callId, signal),
    }));
}
