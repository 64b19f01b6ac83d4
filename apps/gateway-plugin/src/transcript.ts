// The gateway's chat history as the session's mirror.
import { randomUUID } from "node:crypto";
import type { TranscriptRecord, TranscriptSink } from "@codex-harness/transcript-mirror";
import { certainPartOf, conversationOf, keys } from "./conversation.ts";
import { readTail } from "./history-tail.ts";
import { assistantMessage, messagesOf, type Speaker } from "./messages.ts";
import { appendToTranscript, type Chat, readTranscript, type StoredMessage } from "./sdk.ts";

const CODEX: Speaker = { model: { api: "openai-responses" }, provider: "openai", modelId: "codex" };

interface Options extends Chat {
  speaker?: Speaker;
  sourceReplyDeliveryMode?: string | undefined;
  /** For a command. In a turn, the gateway stores the user's messages, and the turn its reply. */
  refills?: boolean;
}

export function gatewayTranscript(options: Options): TranscriptSink {
  const { speaker = CODEX, refills = false } = options;
  /** Set by a reset, since what is written after one may be in the history from before it. */
  let suffix = "";
  const note = async (text: string, key: string): Promise<void> => {
    await appendToTranscript(options, assistantMessage(speaker, { text }), key);
  };
  return {
    async append(records) {
      // A turn's last answer comes with its end. Whether that is for the chat, only its own turn knew.
      const ends = records.some(({ id }) => id.endsWith(":marker:end"));
      const wanted = ({ role, tool }: TranscriptRecord): boolean =>
        (tool && tool.name !== "heartbeat_respond") ||
        (refills && suffix !== "") ||
        (role === "assistant" && !ends && options.sourceReplyDeliveryMode !== "message_tool_only");
      for (const record of records.filter(wanted)) {
        for (const [index, message] of messagesOf(record, speaker).entries())
          await appendToTranscript(options, message, keys.record(`${record.id}:${index}${suffix}`));
      }
    },
    async *read() {
      const recent = refills ? [] : certainPartOf(await readTail(options));
      yield* recent.toReversed();
      const whole = conversationOf(await readTranscript(options));
      const given = new Set(recent.map(({ id }) => id));
      const end = whole.findIndex(({ id }) => given.has(id));
      yield* whole.slice(0, end < 0 ? undefined : end).toReversed();
    },
    rewind: (turnId) => note("The conversation was rewound.", keys.rewind(turnId)),
    reset() {
      suffix = `:${randomUUID()}`;
      return note("The conversation starts over from here.", keys.reset());
    },
  };
}

/** A helper run, such as the gateway's review of skills, brings its conversation in memory and stores nothing. */
export function helpersTranscript(stored: readonly StoredMessage[]): TranscriptSink {
  return { read: () => conversationOf(stored).toReversed(), append() {}, rewind() {}, reset() {} };
}

/** Notes that the last message never reached Codex, so that the next turn tells the thread of it. */
export function markUnsent(chat: Chat): Promise<unknown> {
  const note = {
    customType: "codex-harness.unsent",
    content: "",
    display: false,
    timestamp: Date.now(),
  };
  return appendToTranscript(chat, { role: "custom", ...note }, keys.unsent());
}
