import { hash } from "node:crypto";
import type { ToolEvent, ToolOutcome, ToolResult } from "@codex-harness/client";
import { withoutHold } from "@codex-harness/hook-relay";
import type { HookRunner } from "../hooks/hook-runner.ts";
import { callOfEvent } from "../tools/native-calls.ts";

type CallEvent = Exclude<ToolEvent, { phase: "output" }>;

// It does not say why: an error's message can quote the very text that was being cleaned.
const WITHHELD = "[withheld, because redact_tool_result threw, was late or gave a wrong answer]";

/** A JSON string. The closing quote is optional, so that no text is scanned twice. */
const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/g;

/** More results than parallel calls could have in flight at once. */
const RESULTS_KEPT = 64;

/** Cleans tools' results with the `redact` patterns, then with each `redact_tool_result`. */
export class Redactor {
  readonly #patterns: readonly RegExp[];
  readonly #runner: HookRunner;
  /** A result comes twice, for the model and as an event. A hook should see it once. */
  readonly #cleaned: Map<string, Promise<string>> = new Map();

  constructor(patterns: readonly RegExp[], runner: HookRunner) {
    this.#patterns = patterns;
    this.#runner = runner;
  }

  text(toolName: string, text: string, signal: AbortSignal): Promise<string> {
    const key = hash("sha256", `${toolName} ${text}`);
    const cleaned = this.#cleaned.get(key) ?? this.#clean(toolName, text, signal);
    this.#cleaned.set(key, cleaned);
    if (this.#cleaned.size > RESULTS_KEPT)
      this.#cleaned.delete(this.#cleaned.keys().next().value ?? key);
    return cleaned;
  }

  /** The patterns alone, for text that is not a result. */
  mask(text: string): string {
    if (this.#patterns.length === 0) return text;
    const masked = this.#patterns.reduce(
      (cleaned, pattern) => cleaned.replace(pattern, "[redacted]"),
      text,
    );
    // Inside JSON a line starts after a quote or a written `\n`, where `^` and `\b` do not match.
    return masked.replace(QUOTED, (literal) => {
      const decoded = decodeString(literal);
      const cleaned = this.mask(decoded);
      return cleaned === decoded ? literal : JSON.stringify(cleaned);
    });
  }

  /** The patterns over every string in a value. */
  maskAll<T>(value: T): T {
    if (this.#patterns.length === 0) return value;
    return JSON.parse(JSON.stringify(value), (_, leaf) =>
      typeof leaf === "string" ? this.mask(leaf) : leaf,
    );
  }

  async result(toolName: string, result: ToolResult, signal: AbortSignal): Promise<ToolResult> {
    const content = result.content.map(async (part) =>
      part.type === "text" ? { ...part, text: await this.text(toolName, part.text, signal) } : part,
    );
    return { ...result, content: await Promise.all(content) };
  }

  async event(event: CallEvent, signal: AbortSignal): Promise<CallEvent> {
    const { toolName } = callOfEvent(event);
    const output = event.phase === "end" && { output: await this.#output(toolName, event, signal) };
    if (event.kind === "command")
      return {
        ...event,
        ...output,
        input: { ...event.input, command: this.mask(withoutHold(event.input.command)) },
      };
    if (event.kind !== "patch")
      return { ...event, ...output, ...this.maskAll({ input: event.input }) };
    // A diff quotes the file around each change.
    const edits = event.input.edits.map(async (edit) => ({
      ...edit,
      diff: await this.text(toolName, edit.diff, signal),
    }));
    return { ...event, ...output, input: { edits: await Promise.all(edits) } };
  }

  async #output(
    toolName: string,
    event: CallEvent & ToolOutcome,
    signal: AbortSignal,
  ): Promise<string> {
    // Codex was given a host tool's result already clean, and a reason for blocking is no result.
    const needsHooks = event.kind !== "host" && event.status !== "blocked";
    return needsHooks ? this.text(toolName, event.output, signal) : this.mask(event.output);
  }

  async #clean(toolName: string, raw: string, signal: AbortSignal): Promise<string> {
    if (!raw) return raw;
    let text = this.mask(raw);
    try {
      for (const hook of this.#runner.deciders("redact_tool_result"))
        text = (await hook({ toolName, text }, { signal }))?.text ?? text;
      return text;
    } catch {
      return WITHHELD;
    }
  }
}

function decodeString(literal: string): string {
  try {
    return JSON.parse(literal);
  } catch {
    return "";
  }
}
