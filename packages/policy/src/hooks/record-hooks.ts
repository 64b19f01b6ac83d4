import type { HookRunner } from "./hook-runner.ts";
import type { TranscriptMessage } from "./hooks.ts";

/** The parts of a transcript's record that the hooks read or change. Any others are kept as they are. */
export interface StoredRecord {
  role: string;
  text: string;
  tool?: { name: string; callId: string } | undefined;
  media?: unknown;
  encryptedSummary?: string | undefined;
  /** Set if a hook changed the text. */
  rewritten?: boolean | undefined;
}

/** Passes a record through `tool_result_persist` and `before_message_write`. It rejects if one fails. */
export async function applyRecordHooks<Stored extends StoredRecord>(
  runner: HookRunner,
  record: Stored,
): Promise<Stored | undefined> {
  if (!runner.has("tool_result_persist") && !runner.has("before_message_write")) return record;
  // This is not the turn's signal, because a turn that was stopped is still stored.
  const context = { signal: new AbortController().signal };
  const { tool } = record;
  let message: TranscriptMessage = {
    role: tool ? "toolResult" : record.role,
    content: [{ type: "text", text: record.text }],
  };
  if (tool) {
    for (const hook of runner.deciders("tool_result_persist")) {
      const answer = await hook({ toolName: tool.name, toolCallId: tool.callId, message }, context);
      message = answer?.message ?? message;
    }
  }
  for (const hook of runner.deciders("before_message_write")) {
    const answer = await hook({ message }, context);
    if (answer?.block) return undefined;
    message = answer?.message ?? message;
  }
  const { content } = message;
  const text =
    typeof content === "string" ? content : content.flatMap((part) => part.text ?? []).join("\n");
  if (text === record.text) return record;
  // The hooks see only the text. If they changed it, the parts that they did not see are dropped.
  return { ...record, text, rewritten: true, media: undefined, encryptedSummary: undefined };
}
