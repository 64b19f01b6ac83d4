import {
  type Codex,
  type CompactionReport,
  type Failure,
  type Thread,
  type TurnResult,
} from "@codex-harness/client";
import { addKeptText, joinKeptText } from "./kept-text.ts";
import { type CompactionReviewer, reviewCompaction } from "./review.ts";
import { type SummarisedEvent, withSummary } from "./summary.ts";

/** Ample for one model call over a full context. */
export const COMPACTION_TIMEOUT_MS = 180_000;

export interface CompactOptions {
  /** From the moment that the compaction has the thread to itself. By default `COMPACTION_TIMEOUT_MS`. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
  /** Added to the conversation afterwards, word for word. */
  keep?: string | undefined;
  /** Asked first, in order. Each may veto the compaction, or add to the text that is kept. */
  reviewers?: readonly CompactionReviewer[] | undefined;
  onEvent?: ((event: SummarisedEvent) => unknown) | undefined;
}

export type CompactionOutcome = { turn: TurnResult } & (
  | { status: "compacted"; report: CompactionReport }
  /** `retired`: Codex never confirmed that it had stopped, so the connection was closed. */
  | { status: "failed"; error: Failure; retired: boolean }
);

/**
 * Compacts a thread once no turn runs on it. The thread's later turns wait until Codex has ended
 * the compaction, or the connection is closed. A failure is a value. Only a veto, a closed
 * thread, or an `onEvent` that throws, rejects.
 */
export async function compact(
  codex: Codex,
  thread: Thread,
  options: CompactOptions = {},
): Promise<CompactionOutcome> {
  const { timeoutMs = COMPACTION_TIMEOUT_MS, reviewers = [], onEvent } = options;
  const { signal = new AbortController().signal } = options;
  // With no reviewer nothing is awaited, so the compaction is queued ahead of the caller's next turn.
  const reviewed = reviewers.length > 0 ? await reviewCompaction(reviewers, "manual", signal) : "";
  const keep = joinKeptText([options.keep, reviewed]);
  const late = new AbortController();
  const queued = thread.state === "running";
  let keeping: Promise<Failure | undefined> | undefined;
  const addKept = async (): Promise<Failure | undefined> =>
    keep ? (keeping ??= addKeptText(codex, thread.id, keep)) : undefined;
  const turn = thread.compact({
    afterwards: addKept,
    signal: AbortSignal.any([late.signal, signal]),
  });
  const startClock = (): NodeJS.Timeout => setTimeout(() => late.abort(), timeoutMs);
  let clock = queued ? undefined : startClock();
  // Attached at once, so that it acts before the thread's next turn can start.
  const settled = turn.result.then(async (result) => {
    clearTimeout(clock);
    const { status, error } = result;
    const retired = status === "failed" && error.kind === "timeout" && !error.source;
    if (retired) await codex.close();
    return { result, retired };
  });

  let report: CompactionReport | undefined;
  for await (const raw of turn) {
    if (raw.type === "started") clock ??= startClock();
    const event = await withSummary(codex, thread.id, raw);
    if (event.type === "compaction" && event.phase === "end") {
      const { trigger, tokensBefore, tokensAfter, summary } = event;
      report = { trigger, tokensBefore, tokensAfter, summary };
    }
    await onEvent?.(event);
  }
  const { result, retired } = await settled;
  clearTimeout(clock);
  const unkept = result.status === "completed" && report ? await addKept() : undefined;
  if (result.status === "completed" && report && !unkept)
    return { status: "compacted", report, turn: result };
  return {
    status: "failed",
    error: unkept ?? failureOf(result, late.signal.aborted, timeoutMs),
    retired,
    turn: result,
  };
}

function failureOf({ status, error }: TurnResult, late: boolean, timeoutMs: number): Failure {
  if (status === "failed") return error;
  if (late)
    return {
      kind: "timeout",
      message: `The compaction took over ${timeoutMs} ms and was stopped. Try again, or raise its timeoutMs.`,
    };
  if (status === "interrupted")
    return error ?? { kind: "busy", message: "The compaction was stopped before it finished." };
  return { kind: "internal", message: "Codex ended the turn without compacting." };
}
