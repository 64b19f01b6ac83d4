// The gateway's chat history as the session's mirror. It can only be added to and has no place for
// markers, so a message's turn is read from its key, and a rewind or a resume is a message too.
import { randomUUID } from "node:crypto";
import type { TranscriptRecord, TranscriptSink } from "@codex-harness/transcript-mirror";
import { assistantMessage, messagesOf, recordsOf, type Speaker } from "./messages.ts";
import { appendToTranscript, type Chat, readTranscript, type StoredMessage } from "./sdk.ts";

const CODEX: Speaker = { model: { api: "openai-responses" }, provider: "openai", modelId: "codex" };
const OURS = "codex-harness";

/** Keys are `codex-harness:TURN:ROLE:…`, or one of these in the turn's place. */
export const keys = {
  reply: (turnId: string): string => `${OURS}:${turnId}:reply`,
  copied: (recordId: string): string => `${OURS}:${recordId}`,
  notice: (): string => `${OURS}:notice:${randomUUID()}`,
  rewind: (turnId: string): string => `${OURS}:rewind:${turnId}`,
  unsent: (): string => `${OURS}:unsent:${randomUUID()}`,
  reset: (): string => `${OURS}:reset:${randomUUID()}`,
};

interface Options extends Chat {
  speaker?: Speaker;
  sourceReplyDeliveryMode?: string | undefined;
  /** For a command. In a turn, the gateway stores the user's messages, and the turn its reply. */
  refills?: boolean;
  /** The history, if it has been read already. */
  stored?: StoredMessage[];
}

export function gatewayTranscript(options: Options): TranscriptSink {
  const { speaker = CODEX, refills = false } = options;
  let { stored } = options;
  /** Set by a reset, since what is written after one may be in the history from before it. */
  let suffix = "";
  const note = async (text: string, key: string): Promise<void> => {
    stored = undefined;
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
        stored = undefined;
        for (const [index, message] of messagesOf(record, speaker).entries())
          await appendToTranscript(options, message, `${OURS}:${record.id}:${index}${suffix}`);
      }
    },
    async *read() {
      stored ??= await readTranscript(options);
      yield* conversationOf(stored).toReversed();
    },
    rewind: (turnId) => note("The conversation was rewound.", keys.rewind(turnId)),
    reset() {
      suffix = `:${randomUUID()}`;
      return note("The conversation starts over from here.", keys.reset());
    },
  };
}

/** The messages before this turn's prompt, which the gateway has stored already. */
export function pastOf(stored: readonly StoredMessage[]): StoredMessage["message"][] {
  const past = stored.filter(
    ({ idempotencyKey }) => !idempotencyKey?.startsWith(`${OURS}:unsent:`),
  );
  return past
    .slice(0, past.at(-1)?.message.role === "user" ? -1 : undefined)
    .map(({ message }) => message);
}

/** For a run that must leave the history as it is. */
export function readOnly(sink: TranscriptSink): TranscriptSink {
  return { read: () => sink.read(), append() {}, rewind() {}, reset() {} };
}

/** Notes that the last message never reached Codex, so that the next turn tells the thread of it. */
export function markUnsent(chat: Chat): Promise<unknown> {
  const note = { customType: `${OURS}.unsent`, content: "", display: false, timestamp: Date.now() };
  return appendToTranscript(chat, { role: "custom", ...note }, keys.unsent());
}

/** Oldest first. A last user message is left out: it is the coming turn's prompt. */
export function conversationOf(stored: readonly StoredMessage[]): TranscriptRecord[] {
  const said = recordsOf(stored.map(({ message }) => message));
  let records: TranscriptRecord[] = [];
  let unanswered: TranscriptRecord[] = [];
  let unsent: TranscriptRecord | undefined;
  let current: string | undefined;
  for (const [index, { entryId: id, idempotencyKey = "", message }] of stored.entries()) {
    const [owner, turn, detail] = idempotencyKey.split(":");
    const turnId = owner === OURS ? turn : undefined;
    const record = said[index] && { ...said[index], id };
    if (turnId === "reset" || turnId === "rewind") {
      const cut = records.findIndex((each) => turnId === "reset" || each.turnId === detail);
      records = records.filter(
        (each, at) => cut < 0 || at < cut || (turnId === "rewind" && !each.turnId),
      );
      [unanswered, current] = [[], undefined];
    } else if (turnId === "unsent") unsent = unanswered.at(-1);
    else if (!record || turnId === "notice" || isGatewaysOwn(message)) continue;
    else if (record.role === "user" && !turnId) {
      // Only now is it clear that the gateway will not try that message again.
      if (unsent && unsent === unanswered.at(-1))
        records.push(...unanswered.splice(0).map((each) => (each === unsent ? each : heard(each))));
      unanswered.push(record);
    } else {
      // Whoever answers has heard the question.
      const origin = turnId && { threadId: "codex", turnId };
      const marker = (key: string): TranscriptRecord => ({
        id: `${turnId}:marker:${key}`,
        role: "marker",
        text: key,
        time: 0,
        ...origin,
      });
      if (turnId && turnId !== current) records.push(marker("start"));
      current = turnId ?? current;
      records.push(...[...unanswered.splice(0), record].map((each) => ({ ...each, ...origin })));
      if (turnId && record.role === "assistant") records.push(marker("end"));
    }
  }
  return [...records, ...unanswered.slice(0, -1).map(heard)];
}

/** A message that was stopped or met with silence. The thread has it, and a new one needs it. */
function heard(record: TranscriptRecord): TranscriptRecord {
  return { ...record, threadId: "codex" };
}

/** Such as a command's output, or the copy of a message that was delivered. */
function isGatewaysOwn(message: StoredMessage["message"]): boolean {
  return message.role === "assistant" && message.provider === "openclaw";
}
