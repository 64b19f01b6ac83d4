// The gateway's messages and our records, each in the other's terms.
import type { Usage } from "@codex-harness/client";
import { NO_USAGE } from "@codex-harness/client/internal";
import type { Attachment, TranscriptRecord } from "@codex-harness/transcript-mirror";
import type { AgentMessage } from "openclaw/plugin-sdk/agent-harness-runtime";
import {
  type AttachedFile,
  attachmentOf,
  describeFile,
  filesOf,
  imagePartsOf,
} from "./message-attachments.ts";
import type { AssistantMessage } from "./sdk.ts";

const HIDDEN = "codex-harness.";

/** What a record has that a gateway's message has no field for. Later releases must read all of it. */
export interface RecordDetails {
  threadId?: string | undefined;
  tool?: Omit<NonNullable<TranscriptRecord["tool"]>, "name" | "callId" | "input"> | undefined;
  attachments?: number | undefined;
  /** The file that has a compaction's encrypted summary. */
  summaryFile?: string | undefined;
  rewritten?: boolean | undefined;
  /** When its turn began, if the record was added during a later one, as after a crash. */
  turnStartedAt?: number | undefined;
}

export type Message = AgentMessage & { codexHarness?: RecordDetails | undefined };

/** A record, with the names of the files that hold its bulky parts until a move needs them. */
export interface ChatRecord extends TranscriptRecord, Pick<RecordDetails, "summaryFile"> {
  imageFiles?: AttachedFile[] | undefined;
  /** The attachments that `text` names, since the model cannot be shown them. */
  otherFiles?: AttachedFile[] | undefined;
}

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

/** A message that only we read. The chat hides it, and the gateway's own runtime is not given it. */
export function hiddenMessage(
  kind: "compaction" | "reply" | "unsent",
  text: string = "",
): AgentMessage {
  return {
    role: "custom",
    customType: `${HIDDEN}${kind}`,
    content: text,
    display: false,
    excludeFromContext: true,
    timestamp: Date.now(),
  };
}

export function isHidden(message: AgentMessage): boolean {
  return message.role === "custom" && message.customType.startsWith(HIDDEN);
}

/** A tool's record is two messages. Plans and reasoning are none: they are only shown live. */
export function messagesOf(record: TranscriptRecord, speaker: Speaker): AgentMessage[] {
  const { role, text, time: timestamp, tool, media } = record;
  if (role === "assistant") return [assistantMessage(speaker, { text })];
  if (role === "compaction") return [hiddenMessage(role, text)];
  const content = [{ type: "text", text } as const, ...imagePartsOf(media)];
  if (role === "user") return [{ role, content: content.length > 1 ? content : text, timestamp }];
  if (!tool) return [];
  const { name, callId: id, input, status } = tool;
  return [
    {
      ...assistantMessage(speaker, { text }),
      content: [{ type: "toolCall", id, name, arguments: asArguments(input) }],
      stopReason: "toolUse",
    },
    {
      role: "toolResult",
      toolCallId: id,
      toolName: name,
      content,
      isError: status !== "completed",
      timestamp,
    },
  ];
}

/** The gateway takes only an object, and a model may give a tool anything. */
function asArguments(input: unknown): Record<string, unknown> {
  return typeof input === "object" && !Array.isArray(input) ? { ...input } : { input };
}

export function detailsOf({ threadId, tool, attachments }: TranscriptRecord): RecordDetails {
  if (!tool) return { threadId, attachments };
  const { status, exitCode, kind, server, images, withheld } = tool;
  return { threadId, tool: { status, exitCode, kind, server, images, withheld } };
}

/** One record for each message that says something, by its place among `messages`. */
export function recordsOf(messages: readonly Message[]): (Omit<ChatRecord, "id"> | undefined)[] {
  const inputs = new Map<string, unknown>();
  return messages.map((message) => {
    const { codexHarness: details = {} } = message;
    if (message.role === "compactionSummary")
      return { role: "assistant", text: message.summary, time: 0 };
    if (!("content" in message)) return undefined;
    const { content, timestamp: time } = message;
    const parts =
      typeof content === "string" ? [{ type: "text", text: content } as const] : content;
    const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    const images = parts.filter((part) => part.type === "image").map(attachmentOf);
    switch (message.role) {
      case "user":
        return usersRecord(message, text, images);
      case "assistant":
        for (const part of parts) if (part.type === "toolCall") inputs.set(part.id, part.arguments);
        return text ? { role: "assistant", text, time } : undefined;
      case "toolResult": {
        const { toolName: name, toolCallId: callId, isError } = message;
        // Another runtime's results, and those of the first release, have no details of ours.
        const outcome = details.tool ?? {
          status: isError ? "failed" : "completed",
          images: images.length || undefined,
        };
        const tool = { name, callId, input: inputs.get(callId), ...outcome };
        return { role: "tool", text, time, tool, media: images };
      }
      default: {
        if (message.customType === `${HIDDEN}reply`) return { role: "assistant", text, time };
        if (message.customType !== `${HIDDEN}compaction`) return undefined;
        const { summaryFile, rewritten } = details;
        return { role: "compaction", text, time, ...(rewritten ? { rewritten } : { summaryFile }) };
      }
    }
  });
}

function usersRecord(
  message: Message,
  words: string,
  inlineImages: Attachment[],
): Omit<ChatRecord, "id"> | undefined {
  const { shown, named } = filesOf(message);
  const text = [words, ...named.map(describeFile)].filter(Boolean).join("\n");
  // A message that holds its images may name their files as well.
  const images = inlineImages.length > 0 ? { media: inlineImages } : { imageFiles: shown };
  const attachments = message.codexHarness?.attachments ?? (inlineImages.length || shown.length);
  const record = {
    role: "user",
    text,
    time: Number(message.timestamp),
    otherFiles: named,
  } as const;
  if (attachments > 0) return { ...record, attachments, ...images };
  return text ? record : undefined;
}
