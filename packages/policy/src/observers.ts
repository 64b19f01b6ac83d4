import {
  messageOf,
  type ToolEvent,
  type ToolResult,
  type TurnEvent,
  type TurnResult,
} from "@codex-harness/client";
import type { ObserverName } from "./hooks/hook-runner.ts";
import type { HookEvents, ToolCallEvent } from "./hooks/hooks.ts";
import type { TurnRules } from "./plan.ts";
import { callOfEvent, type NativeCall } from "./tools/native-calls.ts";

type ModelInput = HookEvents["llm_input"][0];

/**
 * Feeds the hooks that only observe, from the turn's events. Unlike Codex's PostToolUse, these
 * cover failed calls, have the exit code, delay nothing, and come from any version of Codex.
 */
export class Observers {
  readonly #rules: TurnRules;
  readonly #running: Set<Promise<unknown>>;
  readonly #input: ModelInput;
  readonly #startedAt: number = Date.now();
  readonly #allowedCalls: Map<string, NativeCall> = new Map();
  readonly #callStarts: Map<string, number> = new Map();

  /** Each hook is in `running` until it has finished, so that the engine can wait for it. */
  constructor(rules: TurnRules, running: Set<Promise<unknown>>, input: ModelInput) {
    this.#rules = rules;
    this.#running = running;
    this.#input = input;
  }

  turnStarted(): void {
    this.#notify("llm_input", this.#input);
  }

  /** Lets `after_tool_call` have the same name and params that `before_tool_call` let through. */
  callAllowed(callId: string, call: NativeCall): void {
    this.#allowedCalls.set(callId, call);
  }

  hostToolEnded(call: ToolCallEvent, result: ToolResult, startedAt: number): void {
    const error = result.isError
      ? (result.content.find((part) => part.type === "text")?.text ?? "failed")
      : undefined;
    this.#notify("after_tool_call", { ...call, result, error, durationMs: Date.now() - startedAt });
  }

  observe(event: TurnEvent): void {
    if (event.type === "tool" && this.#rules.observesNativeTools) this.#observeTool(event);
    if (event.type !== "compaction") return;
    if (event.phase === "start") {
      this.#notify("before_compaction", { trigger: event.trigger });
    } else {
      const { trigger, tokensBefore, tokensAfter, summary } = event;
      this.#notify("after_compaction", { trigger, tokensBefore, tokensAfter, summary });
    }
  }

  turnEnded({ status, text, usage, error }: TurnResult<unknown>): void {
    const { provider, model, prompt } = this.#input;
    const assistantTexts = text ? [text] : [];
    this.#notify("llm_output", {
      provider,
      model,
      assistantTexts,
      usage: {
        input: usage.inputTokens - usage.cachedInputTokens,
        cacheRead: usage.cachedInputTokens,
        output: usage.outputTokens,
        total: usage.totalTokens,
      },
    });
    this.#notify("agent_end", {
      success: status === "completed",
      error: error?.message,
      durationMs: Date.now() - this.#startedAt,
      messages: [
        { role: "user", content: prompt },
        ...assistantTexts.map((content) => ({ role: "assistant", content })),
      ],
    });
  }

  #observeTool(event: ToolEvent): void {
    // A host tool is reported by `hostToolEnded`, which has its whole result.
    if (event.phase === "output" || event.kind === "host") return;
    if (event.phase === "start") {
      this.#callStarts.set(event.id, Date.now());
      return;
    }
    const { id, status, output: text, exitCode } = event;
    const call = this.#allowedCalls.get(id) ?? callOfEvent(event);
    const startedAt = this.#callStarts.get(id) ?? Date.now();
    this.#allowedCalls.delete(id);
    this.#callStarts.delete(id);
    // A blocked call never ran.
    if (status === "blocked") return;
    const failure = exitCode ? `exit code ${exitCode}` : status;
    this.#notify("after_tool_call", {
      ...call,
      toolCallId: id,
      result: { content: [{ type: "text", text }], details: { status, exitCode } },
      error: status === "completed" ? undefined : failure,
      durationMs: Date.now() - startedAt,
    });
  }

  #notify<Name extends ObserverName>(name: Name, event: HookEvents[Name][0]): void {
    for (const hook of this.#rules.runner.observers(name)) {
      const running = hook(event, { signal: new AbortController().signal })
        .catch((error: unknown) =>
          process.emitWarning(`The ${name} hook failed: ${messageOf(error)}`),
        )
        .finally(() => this.#running.delete(running));
      this.#running.add(running);
    }
  }
}
