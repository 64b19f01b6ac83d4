import {
  addUsage,
  fallbackCauseOf,
  NO_USAGE,
  withoutCitations,
} from "@codex-harness/client/internal";
import type {
  ServerNotification,
  ThreadItem,
  ThreadTokenUsage,
  TokenUsageBreakdown,
} from "@codex-harness/protocol";
import { type Description, describeItem, subAgentsOf, textOf } from "./describe-item.ts";
import type { Span, TracedTurn } from "./types.ts";

export type TurnDraft = Omit<TracedTurn, "time">;

/**
 * The wire does not show a model request. One runs from the input or the last usage report, which
 * Codex sends once the tools' results are in, until the first tool, hook or approval.
 */
interface ModelRequest {
  start: number;
  end?: number;
  lastOutput: number;
  /** A command was still running, so silence is the model waiting on it, which leaves no item. */
  hasRunningCommand: boolean;
}

const RETRY = "retry";
/** A steer that arrives later than this after the last request has cut another one short. */
const BETWEEN_REQUESTS_MS = 50;

/** Folds one turn's frames into spans. */
export class TurnBuilder {
  readonly turn: TurnDraft;
  /** The threads of the sub-agents that it started or spoke to. */
  readonly subAgents: Set<string> = new Set();
  readonly #open: Map<string, Span> = new Map();
  #request: ModelRequest;
  #lastHook: { id: string; end: number } | undefined;

  constructor(facts: Pick<TracedTurn, "threadId" | "kind" | "model" | "cwd" | "start">) {
    this.turn = {
      ...facts,
      status: "unfinished",
      end: facts.start,
      prompt: "",
      reply: "",
      error: undefined,
      usage: NO_USAGE,
      samples: [],
      spans: [],
    };
    this.#request = this.#requestFrom(facts.start);
  }

  begin(key: string, time: number, description: Description): Span {
    if (this.#open.has(RETRY)) {
      this.end(RETRY, time);
      this.#request = this.#requestFrom(time);
    }
    if (description.kind !== "message") this.#request.end ??= time;
    const span = { ...description, start: time, end: time };
    this.turn.spans.push(span);
    this.#extendTo(time);
    this.#open.set(key, span);
    return span;
  }

  end(key: string, time: number, { details, ...outcome }: Partial<Description> = {}): void {
    const span = this.#open.get(key);
    if (!span) return;
    Object.assign(span, outcome, { end: time, details: { ...span.details, ...details } });
    this.#extendTo(time);
    this.#open.delete(key);
  }

  addNotification({ method, params }: ServerNotification, time: number): void {
    switch (method) {
      case "item/started": {
        const isSteer = params.item.type === "userMessage" && this.turn.prompt;
        if (isSteer && time - this.#request.start > BETWEEN_REQUESTS_MS)
          this.#abortRequest(time, "steered");
        const description = describeItem(params.item, this.turn.cwd);
        // Codex announces a command only once it has exited or run for a while.
        const start = this.#lastHook?.id.endsWith(params.item.id) ? this.#lastHook.end : time;
        if (description) this.begin(params.item.id, start, description);
        return;
      }
      case "item/completed":
        return this.#itemCompleted(params.item, time);
      case "hook/started": {
        const { id, eventName: label } = params.run;
        this.begin(id, time, { kind: "hook", label, details: {} });
        return;
      }
      case "hook/completed": {
        const { id, status, entries } = params.run;
        this.#lastHook = { id, end: time };
        return this.end(id, time, {
          problem: status === "completed" ? undefined : status,
          details: { Said: entries.map(({ text }) => text).join("\n") },
        });
      }
      case "item/autoApprovalReview/started":
        this.begin(params.reviewId, time, {
          kind: "approval",
          label: "Codex's reviewer",
          details: {},
        });
        return;
      case "item/autoApprovalReview/completed": {
        const { status, rationale } = params.review;
        return this.end(params.reviewId, time, {
          problem: status === "approved" ? undefined : status,
          details: { Rationale: rationale ?? "" },
        });
      }
      case "serverRequest/resolved":
        return this.end(`request ${params.requestId}`, time, { problem: "withdrawn" });
      case "error": {
        if (!params.willRetry) return;
        const { message, additionalDetails } = params.error;
        return this.#beginRetry(time, message, additionalDetails ?? "");
      }
      case "warning": {
        const cause = fallbackCauseOf(params.message ?? "");
        if (cause) this.#beginRetry(time, "Trying again over HTTP", cause);
        return;
      }
      default:
    }
  }

  /** `before` is the thread's total at the last report. */
  addUsageReport(
    report: ThreadTokenUsage,
    before: TokenUsageBreakdown | undefined,
    time: number,
  ): void {
    const { turn } = this;
    const usage = addUsage(turn.usage, before, report);
    const grew = usage.totalTokens > turn.usage.totalTokens;
    if (!grew && usage.contextTokens === turn.usage.contextTokens) return;
    turn.usage = usage;
    turn.samples.push({ time, usage });
    this.#extendTo(time);
    if (!grew) return;
    const { inputTokens, cachedInputTokens, outputTokens, reasoningOutputTokens } = report.last;
    this.#endRequest(time, {
      "Input tokens": `${inputTokens} (${cachedInputTokens} cached)`,
      "Output tokens": `${outputTokens} (${reasoningOutputTokens} reasoning)`,
    });
  }

  finish(status: TracedTurn["status"], time: number, error?: string): void {
    const { start, lastOutput } = this.#request;
    if (status !== "completed") this.#endRequest(time, {}, status);
    // If the provider reports no usage, its last output is the only sign of where the request ended.
    else if (lastOutput > start) this.#endRequest(lastOutput, {});
    for (const key of this.#open.keys()) this.end(key, time, { problem: "unfinished" });
    this.#extendTo(time);
    Object.assign(this.turn, { status, error });
  }

  #beginRetry(time: number, label: string, cause: string): void {
    if (!this.#open.has(RETRY)) this.#abortRequest(time, "failed");
    this.begin(RETRY, time, { kind: "retry", label, details: { Cause: cause } });
  }

  retryAfterSilence(time: number): void {
    this.turn.status = "unfinished";
    this.begin(RETRY, time, { kind: "retry", label: "The provider was silent", details: {} });
  }

  /** A policy's approval is one entry with both its start and its end, so times do not always rise. */
  #extendTo(time: number): void {
    this.turn.end = Math.max(this.turn.end, time);
  }

  #itemCompleted(item: ThreadItem, time: number): void {
    for (const id of subAgentsOf(item)) this.subAgents.add(id);
    const description = describeItem(item, this.turn.cwd);
    if (!description) return;
    if (!this.#open.has(item.id)) this.begin(item.id, time, description);
    this.end(item.id, time, description);

    if (item.type === "userMessage") this.turn.prompt ||= textOf(item);
    if (item.type === "agentMessage" && item.phase !== "commentary" && item.delivery !== "async")
      this.turn.reply = withoutCitations(item.text);
    if (item.type === "agentMessage" || item.type === "reasoning") this.#request.lastOutput = time;
    else if (description.kind === "message" || description.kind === "compaction")
      this.#request = this.#requestFrom(time);
  }

  /** Codex completes neither the request nor the message that it was streaming. */
  #abortRequest(time: number, problem: string): void {
    for (const [key, { kind }] of this.#open)
      if (kind === "message") this.end(key, time, { problem });
    this.#endRequest(time, {}, problem);
  }

  #endRequest(time: number, details: Span["details"], problem?: string): void {
    const { start, lastOutput, hasRunningCommand, end } = this.#request;
    const open = [...this.#open.values()];
    if (open.some(({ kind }) => kind === "compaction")) return;
    this.turn.spans.push({
      kind: "model",
      label: this.turn.model ?? "Model",
      start,
      end: end ?? (hasRunningCommand ? lastOutput : time),
      problem: end === undefined ? problem : undefined,
      details,
    });
    this.#request = this.#requestFrom(time);
  }

  #requestFrom(start: number): ModelRequest {
    const hasRunningCommand = this.#open.values().some(({ kind }) => kind === "tool");
    return { start, lastOutput: start, hasRunningCommand };
  }
}
