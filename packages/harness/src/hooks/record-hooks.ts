import type { Prepare } from "@codex-harness/transcript-mirror";
import type { HookRunner } from "./hook-runner.ts";
import type { TranscriptMessage } from "./hooks.ts";

/** Passes each record through `tool_result_persist` and `before_message_write`. If one fails, so does the write. */
export function recordHooks(runner: HookRunner): Prepare {
  // Writing goes on after a Stop.
  const context = { signal: new AbortController().signal };
  return async (record) => {
    const { tool } = record;
    const role = tool ? "toolResult" : record.role;
    let message: TranscriptMessage = { role, content: [{ type: "text", text: record.text }] };
    for (const hook of tool ? runner.deciders("tool_result_persist") : []) {
      message =
        (
          await hook(
            { toolName: tool?.name ?? "", toolCallId: tool?.callId ?? "", message },
            context,
          )
        )?.message ?? message;
    }
    for (const hook of runner.deciders("before_message_write")) {
      const verdict = await hook({ message }, context);
      if (verdict?.block) return undefined;
      message = verdict?.message ?? message;
    }
    const { content } = message;
    const text =
      typeof content === "string" ? content : content.flatMap((part) => part.text ?? []).join("\n");
    if (text === record.text) return record;
    // The hooks see only text, so one that rewrites it has not let the rest stay.
    return { ...record, text, rewritten: true, media: undefined, encryptedSummary: undefined };
  };
}
