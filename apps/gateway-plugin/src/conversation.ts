// The gateway's chat history as the mirror's records. It can only be added to and has no place for
// markers, so a message's turn is read from its key, and a rewind or a resume is a message too.
import { randomUUID } from "node:crypto";
import type { TranscriptRecord } from "@codex-harness/transcript-mirror";
import { recordsOf } from "./messages.ts";
import type { StoredMessage } from "./sdk.ts";

const OURS = "codex-harness";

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
  const past = stored.filter(
    ({ idempotencyKey }) => !idempotencyKey?.startsWith(`${OURS}:unsent:`),
  );
  return past
    .slice(0, past.at(-1)?.message.role === "user" ? -1 : undefined)
    .map(({ message }) => message);
}

/** Oldest first. A last user message is left out: it is the coming turn's prompt. */
export function conversationOf(stored: readonly StoredMessage[]): TranscriptRecord[] {
  const said = recordsOf(stored.map(({ message }) => message));
  let records: TranscriptRecord[] = [];
  let unanswered: TranscriptRecord[] = [];
  let unsent: TranscriptRecord | undefined;
  let current: string | undefined;
  let answered = false;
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
      if (turnId && turnId !== current) {
        // A turn with no reply in the history, as under `message_tool`, is whole once the next begins.
        if (current && !answered) records.push(marker(current, "end"));
        records.push(marker(turnId, "start"));
        [current, answered] = [turnId, false];
      }
      records.push(...[...unanswered.splice(0), record].map((each) => ({ ...each, ...origin })));
      if (turnId && record.role === "assistant") {
        records.push(marker(turnId, "end"));
        answered = true;
      }
    }
  }
  return [...records, ...unanswered.slice(0, -1).map(heard)];
}

/** The records that the end of a history has in common with the whole of it. */
export function certainPartOf(tail: readonly StoredMessage[]): TranscriptRecord[] {
  const cuts = new RegExp(`^${OURS}:(rewind|reset):`);
  if (tail.some(({ idempotencyKey = "" }) => cuts.test(idempotencyKey))) return [];
  const records = conversationOf(tail);
  // The first turn's question may lie before the tail.
  const [, second] = records.filter(({ id }) => id.endsWith(":marker:start"));
  return second ? records.slice(records.indexOf(second)) : [];
}

function marker(turnId: string, text: "start" | "end"): TranscriptRecord {
  return {
    id: `${turnId}:marker:${text}`,
    role: "marker",
    text,
    time: 0,
    threadId: "codex",
    turnId,
  };
}

/** A message that was stopped or met with silence. The thread has it, and a new one needs it. */
function heard(record: TranscriptRecord): TranscriptRecord {
  return { ...record, threadId: "codex" };
}

/** Such as a command's output, or the copy of a message that was delivered. */
function isGatewaysOwn(message: StoredMessage["message"]): boolean {
  return message.role === "assistant" && message.provider === "openclaw";
}
