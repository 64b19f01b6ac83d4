import type { ThreadTokenUsage, TokenUsageBreakdown } from "@codex-harness/protocol";
import type { Usage } from "./events.ts";

export const NO_USAGE: Readonly<Usage> = Object.freeze({
  inputTokens: 0,
  cachedInputTokens: 0,
  cacheWriteInputTokens: 0,
  outputTokens: 0,
  reasoningOutputTokens: 0,
  totalTokens: 0,
  contextTokens: 0,
  contextWindow: undefined,
});

/**
 * Adds one report to a turn's usage. Codex repeats reports, so what counts is the growth of the
 * thread's total since `before`, never the sum of `last`. Totals also fall, after a context overflow.
 */
export function addUsage(
  usage: Usage,
  before: TokenUsageBreakdown | undefined,
  report: ThreadTokenUsage,
): Usage {
  const { total, last } = report;
  const sum = (key: keyof Usage & keyof TokenUsageBreakdown): number =>
    usage[key] + (before ? Math.max(0, (total[key] ?? 0) - (before[key] ?? 0)) : (last[key] ?? 0));
  return {
    inputTokens: sum("inputTokens"),
    cachedInputTokens: sum("cachedInputTokens"),
    cacheWriteInputTokens: sum("cacheWriteInputTokens"),
    outputTokens: sum("outputTokens"),
    reasoningOutputTokens: sum("reasoningOutputTokens"),
    totalTokens: sum("inputTokens") + sum("outputTokens"),
    contextTokens: last.totalTokens,
    contextWindow: report.modelContextWindow ?? undefined,
  };
}
