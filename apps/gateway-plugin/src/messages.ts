// The gateway's messages and our records, each in the other's terms.
import { NO_USAGE, type Usage } from "@codex-harness/client";
import type { TranscriptRecord } from "@codex-harness/transcript-mirror";
import type { AgentMessage } from "openclaw/plugin-sdk/agent-harness-runtime";
import type { AssistantMessage } from "./sdk.ts";

export interface Speaker {
  model: { api: AssistantMessage["api"] };
  provider: string;
  modelId: string;
}

export function assistantMessage(
  { model, provider, modelId }: Speaker,
  { text, usage = NO_USAGE }: { text: string; usage?: Usage },
): AssistantMessage {
  return {
    role: "assistant",
    content: [{ type: "text", text }],
    api: model.api,
    provider,
    model: modelId,
    stopReason: "stop",
    timestamp: Date.now(),
    usage: {
      // The gateway counts what the cache read and wrote apart, where Codex counts both as input.
      input: Math.max(0, usage.inputTokens - usage.cachedInputTokens - usage.cacheWriteInputTokens),
      cacheRead: usage.cachedInputTokens,
      cacheWrite: usage.cacheWriteInputTokens,
      output: usage.outputTokens,
      totalTokens: usage.totalTokens,
      ...(usage.contextTokens > 0 && {
        contextUsage: {
          state: "available",
          promptTokens: usage.contextTokens,
          totalTokens: usage.contextTokens,
        },
      }),
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
    },
  };
}

/** A tool's record is two messages. Plans, reasoning and compactions are none: they are only shown live. */
export function messagesOf(
  { role, text, time: timestamp, tool }: TranscriptRecord,
  speaker: Speaker,
): AgentMessage[] {
  if (role === "user") return [{ role, content: text, timestamp }];
  if (role === "assistant") return [assistantMessage(speaker, { text })];
  if (!tool) return [];
  const { name, callId: id, input, status } = tool;
  return [
    {
      ...assistantMessage(speaker, { text }),
      content: [{ type: "toolCall", id, name, arguments: { ...(input as object) } }],
      stopReason: "toolUse",
    },
    {
      role: "toolResult",
      toolCallId: id,
      toolName: name,
      content: [{ type: "text", text }],
      isError: status !== "completed",
      timestamp,
    },
  ];
}

/** One record for each message that says something, by its place among `messages`. */
export function recordsOf(
  messages: readonly AgentMessage[],
): (Omit<TranscriptRecord, "id"> | undefined)[] {
  const inputs = new Map<string, unknown>();
  return messages.map((message) => {
    if (message.role === "compactionSummary")
      return { role: "assistant", text: message.summary, time: 0 };
    if (message.role !== "user" && message.role !== "assistant" && message.role !== "toolResult")
      return undefined;
    const { content, timestamp: time } = message;
    const parts =
      typeof content === "string" ? [{ type: "text", text: content } as const] : content;
    const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    for (const part of parts) if (part.type === "toolCall") inputs.set(part.id, part.arguments);
    if (message.role !== "toolResult") {
      const attachments = parts.filter(({ type }) => type === "image").length;
      return text ? { role: message.role, text, time, attachments } : undefined;
    }
    const { toolName: name, toolCallId: callId, isError } = message;
    return {
      role: "tool",
      text,
      time,
      tool: { name, callId, input: inputs.get(callId), status: isError ? "failed" : "completed" },
    };
  });
}
