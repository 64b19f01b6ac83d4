import type { TurnResult } from "@codex-harness/client";
import { errorFor, gatewayRetries } from "./failure.ts";
import { assistantMessage } from "./messages.ts";
import {
  type Anchor,
  type AssistantMessage,
  type Attempt,
  type AttemptResult,
  defined,
} from "./sdk.ts";
import type { Effects } from "./tool-effects.ts";

/** Where we stored the reply. With the anchor, the gateway hands the turn to its context engine. */
export interface Stored {
  key: string;
  anchor: Anchor | undefined;
}

interface Facts {
  reply: AssistantMessage | undefined;
  /** Messages that come before it. */
  earlier: string[];
  stored: Stored | undefined;
  toolNames: string[];
  effects: Effects;
  codexRetried: boolean;
}

export function attemptResult(
  attempt: Attempt,
  result: TurnResult,
  { reply, earlier, stored, toolNames, effects, codexRetried }: Facts,
): AttemptResult {
  // A turn that lost its server may have run tools that we never saw.
  const hadEffects = toolNames.length > 0 || /^(tools|unknown)$/.test(result.error?.reached ?? "");
  const { totalTokens: total, cost: _, ...counts } = assistantMessage(attempt, result).usage;
  const answerSegments = earlier.map((text, index) => ({
    lastAssistant: assistantMessage(attempt, { text }),
    textEnd: index + 1,
    finalMessageStart: index,
    messageEnd: index,
  }));
  return {
    ...effects,
    terminal: terminalOf(result),
    providerRetryMaxRetries: gatewayRetries(result.error, codexRetried),
    sessionIdUsed: attempt.sessionId,
    messagesSnapshot: reply ? [reply] : [],
    assistantTexts: [...earlier, ...(reply ? [result.text] : [])],
    lastAssistant: reply,
    currentAttemptAssistant: reply,
    ...(stored && {
      assistantTranscriptOwned: true,
      assistantTranscriptIdempotencyKey: stored.key,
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
    // The gateway reads the first two, though its public type lacks them.
    ...defined({
      answerSegments,
      contextEngineTerminalAnchor: stored?.anchor,
      contextTokens: result.usage.contextWindow,
    }),
    cloudCodeAssistFormatError: false,
  };
}

function terminalOf({ status, error }: TurnResult): AttemptResult["terminal"] {
  if (status === "completed") return { kind: "ok" };
  if (status === "failed") return { kind: "failed", source: "prompt", error: errorFor(error) };
  return error?.kind === "timeout"
    ? { kind: "timeout", phase: "prompt", source: "run_budget" }
    : { kind: "aborted", source: "external" };
}
