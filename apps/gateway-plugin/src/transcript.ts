// The gateway's chat history as the session's mirror.
import { randomUUID } from "node:crypto";
import {
  endsCompaction,
  endsTurn,
  type TranscriptRecord,
  type TranscriptSink,
} from "@codex-harness/transcript-mirror";
import { loadImages, withFilePaths } from "./attached-files.ts";
import { certainPartOf, conversationOf, keys } from "./conversation.ts";
import { loadSummary, saveSummary } from "./encrypted-summaries.ts";
import { readTail } from "./history-tail.ts";
import {
  assistantMessage,
  type ChatRecord,
  detailsOf,
  hiddenMessage,
  messagesOf,
  type Speaker,
} from "./messages.ts";
import { appendToTranscript, type Chat, readTranscript, type StoredMessage } from "./sdk.ts";

const CODEX: Speaker = { model: { api: "openai-responses" }, provider: "openai", modelId: "codex" };

interface Options extends Chat {
  speaker?: Speaker;
  sourceReplyDeliveryMode?: string | undefined;
  /** For a command. In a turn, the gateway stores the user's messages, and the turn its reply. */
  refills?: boolean;
}

export function gatewayTranscript(options: Options): TranscriptSink {
  const { speaker = CODEX, refills = false, sourceReplyDeliveryMode } = options;
  /** Set by a reset, since what is written after one may be in the history from before it. */
  let suffix = "";
  const note = async (text: string, key: string): Promise<void> => {
    await appendToTranscript(options, assistantMessage(speaker, { text }), key);
  };
  return {
    async append(records) {
      // A turn's last answer comes with its end. Whether that is for the chat, only its own turn knew.
      const ends = records.some(endsTurn);
      const wanted = (record: TranscriptRecord): boolean => {
        const { role, tool } = record;
        if (role === "compaction") return endsCompaction(record);
        if (tool && tool.name !== "heartbeat_respond") return true;
        if (refills && suffix !== "") return true;
        return role === "assistant" && !ends && sourceReplyDeliveryMode !== "message_tool_only";
      };
      for (const record of records.filter(wanted)) {
        const { id, time, encryptedSummary } = record;
        const details = {
          ...detailsOf(record),
          summaryFile: encryptedSummary && (await saveSummary(encryptedSummary)),
          // A call comes together with its turn's end only when it is filled in from Codex's record.
          turnStartedAt: ends && record.tool ? time : undefined,
        };
        for (const [index, message] of messagesOf(record, speaker).entries())
          await appendToTranscript(
            options,
            message,
            keys.record(`${id}:${index}${suffix}`),
            details,
          );
      }
    },
    async *read() {
      for await (const record of newestFirst(options))
        yield record.summaryFile
          ? { ...record, encryptedSummary: await loadSummary(record.summaryFile) }
          : await withFilePaths(record);
    },
    mediaOf: (record) => loadImages(options, record),
    async rewind(turnId) {
      // Within a turn, the harness rewinds only a try that had said and done nothing, in order to
      // make it again. The user's message must stay for that, and the chat has nothing to unsee.
      if (refills) await note("The conversation was rewound.", keys.rewind(turnId));
    },
    reset() {
      suffix = `:${randomUUID()}`;
      return note("The conversation starts over from here.", keys.reset());
    },
  };
}

async function* newestFirst(chat: Options): AsyncGenerator<ChatRecord> {
  const recent = chat.refills ? [] : certainPartOf(await readTail(chat));
  yield* recent.toReversed();
  const whole = conversationOf(await readTranscript(chat));
  const given = new Set(recent.map(({ id }) => id));
  const end = whole.findIndex(({ id }) => given.has(id));
  yield* whole.slice(0, end < 0 ? undefined : end).toReversed();
}

/** A helper run, such as the gateway's review of skills, brings its conversation in memory and stores nothing. */
export function helpersTranscript(chat: Chat, stored: readonly StoredMessage[]): TranscriptSink {
  return {
    read: () => conversationOf(stored).toReversed(),
    mediaOf: (record) => loadImages(chat, record),
    append() {},
    rewind() {},
    reset() {},
  };
}

/** Notes that the last message never reached Codex, so that the next turn tells the thread of it. */
export function markUnsent(chat: Chat): Promise<unknown> {
  return appendToTranscript(chat, hiddenMessage("unsent"), keys.unsent());
}

/**
 * Stands in for a reply that the chat may not see. Without it, a cure that leaves out the unanswered
 * messages would take the whole conversation for unanswered.
 */
export function markAnswered(
  chat: Chat,
  key: string,
  threadId: string | undefined,
): Promise<unknown> {
  return appendToTranscript(chat, hiddenMessage("reply"), key, { threadId });
}
