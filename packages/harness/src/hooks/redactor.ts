import type { ToolEvent, ToolResult } from "@codex-harness/client";
import { withoutHold } from "@codex-harness/hook-relay";
import type { HookRunner } from "./hook-runner.ts";
import { callOfEvent } from "./native-calls.ts";

// It does not say why: an error's message can quote the very text that was being cleaned.
const WITHHELD = "[withheld, because redact_tool_result threw, was late or gave a wrong answer]";

/** What the model is told while results are being redacted. */
export const HELD_OUTPUT_NOTE: string =
  "A command's output is shown only once it, and all that it started, has exited. Send a server's output to a file.";

/** Cleans tools' results with the `redact` patterns, then with each `redact_tool_result`. */
export class Redactor {
  readonly #patterns: readonly RegExp[];
  readonly #runner: HookRunner;
  /** A result comes twice, for the model and as an event. A hook should see it once. */
  #last: { key: string; cleaned: Promise<string> } | undefined;

  constructor(patterns: readonly RegExp[], runner: HookRunner) {
    this.#patterns = patterns;
    this.#runner = runner;
  }

  text(toolName: string, text: string, signal: AbortSignal): Promise<string> {
    const key = `${toolName} ${text}`;
    if (this.#last?.key !== key) this.#last = { key, cleaned: this.#clean(toolName, text, signal) };
    return this.#last.cleaned;
  }

  async result(toolName: string, result: ToolResult, signal: AbortSignal): Promise<ToolResult> {
    const content = result.content.map(async (part) =>
      part.type === "text" ? { ...part, text: await this.text(toolName, part.text, signal) } : part,
    );
    return { ...result, content: await Promise.all(content) };
  }

  /** Resolves with nothing for a piece of live output, since a secret may straddle two. */
  async event(event: ToolEvent, signal: AbortSignal): Promise<ToolEvent | undefined> {
    if (event.phase === "output") return undefined;
    // Codex was given a host tool's result already clean.
    if (event.kind === "host") return event;
    const { toolName } = callOfEvent(event);
    const output =
      event.phase === "end" ? { output: await this.text(toolName, event.output, signal) } : {};
    if (event.kind === "command") {
      return {
        ...event,
        ...output,
        input: { ...event.input, command: this.#applyPatterns(withoutHold(event.input.command)) },
      };
    }
    if (event.kind !== "patch") return { ...event, ...output };
    // A diff quotes the file around each change.
    const edits = event.input.edits.map(async (edit) => ({
      ...edit,
      diff: await this.text(toolName, edit.diff, signal),
    }));
    return { ...event, ...output, input: { edits: await Promise.all(edits) } };
  }

  async #clean(toolName: string, raw: string, signal: AbortSignal): Promise<string> {
    if (!raw) return raw;
    let text = this.#applyPatterns(raw);
    try {
      for (const hook of this.#runner.deciders("redact_tool_result"))
        text = (await hook({ toolName, text }, { signal }))?.text ?? text;
      return text;
    } catch {
      return WITHHELD;
    }
  }

  #applyPatterns(text: string): string {
    return this.#patterns.reduce(
      (cleaned, pattern) => cleaned.replace(pattern, "[redacted]"),
      text,
    );
  }
}
