// The gateway's chat history as the mirror's records. It can only be added to and has no place for
// markers, so a message's turn is read from its key, and a rewind or a resume is a message too.
import { randomUUID } from "node:crypto";
import { startsTurn, turnMarker } from "@codex-harness/transcript-mirror";
import { type ChatRecord, isHidden, recordsOf } from "./messages.ts";
import type { StoredMessage } from "./sdk.ts";

const OURS = "codex-harness";
/** For a message that some thread has, where the history does not say which. */
const UNKNOWN_THREAD = "codex";

interface Origin {
  threadId: string;
  turnId: string;
}

/** Keys are `codex-harness:TURN:ROLE:…`, or one of these in the turn's place. */
export const keys = {
  reply: (turnId: string): string => `${OURS}:${turnId}:reply`,
  record: (recordId: string): string => `${OURS}:${recordId}`,
  notice: (): string => `${OURS}:notice:${randomUUID()}`,
  rewind: (turnId: string): string => `${OURS}:rewind:${turnId}`,
  unsent: (): string => `${OURS}:unsent:${randomUUID()}`,
  reset: (): string => `${OURS}:reset:${randomUUID()}`,
};

/** The messages before this turn's prompt, which the gateway has stored already. */
export function pastOf(stored: readonly StoredMessage[]): StoredMessage["message"][] {
  const past = stored.map(({ message }) => message).filter((message) => !isHidden(message));
  return past.slice(0, past.at(-1)?.role === "user" ? -1 : undefined);
}

/** Oldest first. A last user message is left out: it is the coming turn's prompt. */
export function conversationOf(stored: readonly StoredMessage[]): ChatRecord[] {
  const said = recordsOf(stored.map(({ message }) => message));
  let records: ChatRecord[] = [];
  let unanswered: ChatRecord[] = [];
  let unsent: ChatRecord | undefined;
  let current: Origin | undefined;
  let answered = false;
  for (const [index, { entryId: id, idempotencyKey = "", message }] of stored.entries()) {
    const [owner, turn, detail = ""] = idempotencyKey.split(":");
    const turnId = owner === OURS ? turn : undefined;
    const { threadId = UNKNOWN_THREAD, turnStartedAt } = message.codexHarness ?? {};
    const origin = turnId ? { threadId, turnId } : undefined;
    const record = said[index] && { ...said[index], id };
    if (turnId === "reset" || turnId === "rewind") {
      records = turnId === "reset" ? [] : rewound(records, detail);
      [unanswered, current] = [[], undefined];
    } else if (turnId === "unsent") unsent = unanswered.at(-1);
    else if (!record || turnId === "notice" || isGatewaysOwn(message)) continue;
    // A compaction answers nobody. One at a turn's start comes before the thread has the prompt.
    else if (record.role === "compaction") records.push({ ...record, ...origin });
    else if (record.role === "user" && !turnId) {
      // Only now is it clear that the gateway will not try that message again.
      if (unsent && unsent === unanswered.at(-1))
        records.push(
          ...unanswered.splice(0).map((each) => (each === unsent ? each : asSent(each))),
        );
      unanswered.push(record);
    } else {
      if (origin && turnId !== current?.turnId) {
        // A turn with no reply in the history, such as one that failed, is whole once the next begins.
        if (current && !answered) records.push(turnMarker("end", current));
        records.push(turnMarker("start", origin));
        [current, answered] = [origin, false];
      }
      // Whoever answers has been sent the question.
      const questions = unanswered.splice(0, countSentBy(turnStartedAt, unanswered));
      records.push(...[...questions, record].map((each) => ({ ...each, ...origin })));
      if (origin && record.role === "assistant") {
        records.push(turnMarker("end", origin));
        answered = true;
      }
    }
  }
  return [...records, ...unanswered.slice(0, -1).map(asSent)];
}

/** How many of `messages` a turn had been given. Codex stores its start in whole seconds. */
function countSentBy(turnStartedAt: number = Infinity, messages: readonly ChatRecord[]): number {
  const firstLater = messages.findIndex(({ time }) => time > turnStartedAt + 1000);
  return firstLater < 0 ? messages.length : firstLater;
}

function rewound(records: readonly ChatRecord[], turnId: string): ChatRecord[] {
  let cut = records.findIndex((record) => record.turnId === turnId);
  // A turn that was stopped has no records of its own, but Codex's turn ids sort by time.
  if (cut < 0) cut = records.findIndex((record) => (record.turnId ?? "") > turnId);
  return records.filter((record, index) => cut < 0 || index < cut || !record.turnId);
}

/** The records that the end of a history has in common with the whole of it. */
export function certainPartOf(tail: readonly StoredMessage[]): ChatRecord[] {
  const cuts = new RegExp(`^${OURS}:(rewind|reset):`);
  if (tail.some(({ idempotencyKey = "" }) => cuts.test(idempotencyKey))) return [];
  const records = conversationOf(tail);
  // The first turn's question may lie before the tail.
  const [, second] = records.filter((record) => startsTurn(record));
  return second ? records.slice(records.indexOf(second)) : [];
}

/** A message that was stopped or met with silence. The thread has it, and a new one needs it. */
function asSent(record: ChatRecord): ChatRecord {
  return { ...record, threadId: UNKNOWN_THREAD };
}

/** Such as a command's output, or the copy of a message that was delivered. */
function isGatewaysOwn(message: StoredMessage["message"]): boolean {
  return message.role === "assistant" && message.provider === "openclaw";
}
