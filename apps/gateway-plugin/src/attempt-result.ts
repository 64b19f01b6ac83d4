import { NO_USAGE, type TurnResult, type Usage } from "@codex-harness/client";
import type { AgentHarnessAttemptResult } from "openclaw/plugin-sdk/agent-harness-runtime";
import type { AssistantMessage, Attempt } from "./sdk.ts";

export type AttemptResult = Extract<AgentHarnessAttemptResult, { terminal: unknown }>;

export function assistantMessage(
  { model, provider, modelId }: Attempt,
  { text, usage = NO_USAGE }: { text: string; usage?: Usage },
): AssistantMessage {
  return {
    role: "assistant",
    content: [{ type: "text", text }],
    api: model.api,
    provider,
    model: modelId,
    stopReason: "stop",
    timestamp: Date.now(),
    usage: {
      // The gateway counts cached input apart, where Codex counts it within.
      input: usage.inputTokens - usage.cachedInputTokens,
      cacheRead: usage.cachedInputTokens,
      cacheWrite: 0,
      output: usage.outputTokens,
      totalTokens: usage.totalTokens,
      ...(usage.contextTokens > 0 && {
        contextUsage: {
          state: "available",
          promptTokens: usage.contextTokens,
          totalTokens: usage.contextTokens,
        },
      }),
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
    },
  };
}

interface Facts {
  reply: AssistantMessage | undefined;
  /** The key that the reply is stored under, if we stored it. */
  transcriptKey: string | undefined;
  toolNames: string[];
  /** The files that Codex generated. */
  images: string[];
}

export function attemptResult(
  attempt: Attempt,
  result: TurnResult,
  { reply, transcriptKey, toolNames, images }: Facts,
): AttemptResult {
  const hadEffects = toolNames.length > 0;
  const { totalTokens: total, cost: _, ...counts } = assistantMessage(attempt, result).usage;
  return {
    terminal: terminalOf(result),
    sessionIdUsed: attempt.sessionId,
    messagesSnapshot: reply ? [reply] : [],
    assistantTexts: reply ? [result.text] : [],
    lastAssistant: reply,
    currentAttemptAssistant: reply,
    ...(transcriptKey && {
      assistantTranscriptOwned: true,
      assistantTranscriptIdempotencyKey: transcriptKey,
    }),
    attemptUsage: { ...counts, total },
    toolMetas: toolNames.map((toolName) => ({ toolName })),
    // The gateway retries a failed turn by itself, unless told that it may have had effects.
    replayMetadata: { hadPotentialSideEffects: hadEffects, replaySafe: !hadEffects },
    itemLifecycle: {
      startedCount: toolNames.length,
      completedCount: toolNames.length,
      activeCount: 0,
    },
    toolMediaUrls: images,
    didSendViaMessagingTool: false,
    messagingToolSentTexts: [],
    messagingToolSentMediaUrls: [],
    messagingToolSentTargets: [],
    cloudCodeAssistFormatError: false,
  };
}

function terminalOf({ status, error }: TurnResult): AttemptResult["terminal"] {
  if (status === "completed") return { kind: "ok" };
  if (status === "failed")
    return { kind: "failed", source: "prompt", error: new Error(error.message) };
  return error?.kind === "timeout"
    ? { kind: "timeout", phase: "prompt", source: "run_budget" }
    : { kind: "aborted", source: "external" };
}
