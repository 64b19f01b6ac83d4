import type { Input, ToolEvent, TurnEvent, TurnResult } from "@codex-harness/client";
import { imageCount, textOf } from "../input-text.ts";
import type { HookRunner } from "./hook-runner.ts";
import { callOfEvent, type NativeCall } from "./native-calls.ts";

interface Subject {
  provider: string;
  model: string;
  input: Input;
  /** Whether `after_tool_call` hears of Codex's own tools. */
  nativeTools: boolean;
}

/**
 * Feeds the hooks that only observe, from the turn's events. Unlike Codex's PostToolUse, these
 * cover failed calls, have the exit code, delay nothing, and come from any version of Codex.
 */
export class Observers {
  readonly #runner: HookRunner;
  readonly #subject: Subject;
  readonly #startedAt: number = Date.now();
  readonly #ruledOn: Map<string, NativeCall> = new Map();
  readonly #callStarts: Map<string, number> = new Map();

  constructor(runner: HookRunner, subject: Subject) {
    this.#runner = runner;
    this.#subject = subject;
  }

  turnStarts(): void {
    const { provider, model, input } = this.#subject;
    this.#runner.observe("llm_input", {
      provider,
      model,
      prompt: textOf(input),
      imagesCount: imageCount(input),
    });
  }

  /** So that `after_tool_call` has the very name and params that `before_tool_call` let through. */
  ruledOn(callId: string, call: NativeCall): void {
    this.#ruledOn.set(callId, call);
  }

  see(event: TurnEvent): void {
    if (event.type === "tool" && this.#subject.nativeTools) this.#seeTool(event);
    if (event.type !== "compaction") return;
    if (event.phase === "start")
      return this.#runner.observe("before_compaction", { trigger: event.trigger });
    const { trigger, tokensBefore, tokensAfter, summary } = event;
    this.#runner.observe("after_compaction", { trigger, tokensBefore, tokensAfter, summary });
  }

  turnEnded({ status, text, usage, error }: TurnResult): void {
    const { provider, model, input } = this.#subject;
    const assistantTexts = text ? [text] : [];
    const {
      inputTokens,
      cachedInputTokens: cacheRead,
      outputTokens: output,
      totalTokens: total,
    } = usage;
    this.#runner.observe("llm_output", {
      provider,
      model,
      assistantTexts,
      usage: { input: inputTokens - cacheRead, cacheRead, output, total },
    });
    const messages = [
      { role: "user", content: textOf(input) },
      ...assistantTexts.map((content) => ({ role: "assistant", content })),
    ];
    this.#runner.observe("agent_end", {
      success: status === "completed",
      error: error?.message,
      durationMs: Date.now() - this.#startedAt,
      messages,
    });
  }

  #seeTool(event: ToolEvent): void {
    // A host tool reports to its observers itself.
    if (event.phase === "output" || event.kind === "host") return;
    if (event.phase === "start") return void this.#callStarts.set(event.id, Date.now());
    const { id, status, output: text, exitCode } = event;
    this.#runner.observe("after_tool_call", {
      ...(this.#ruledOn.get(id) ?? callOfEvent(event)),
      toolCallId: id,
      result: { content: [{ type: "text", text }], details: { status, exitCode } },
      error: status === "completed" ? undefined : exitCode ? `exit code ${exitCode}` : status,
      durationMs: Date.now() - (this.#callStarts.get(id) ?? Date.now()),
    });
    this.#ruledOn.delete(id);
    this.#callStarts.delete(id);
  }
}
