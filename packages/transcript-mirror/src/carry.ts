// What a session takes to a new thread: its conversation, without what a provider has refused.
import { type Codex, isLost } from "@codex-harness/client";
import { lastCompaction } from "@codex-harness/client/internal";
import { digestOf, mediaCount } from "./attachments.ts";
import { endsCompaction } from "./boundaries.ts";
import {
  project,
  type Projection,
  type ProjectOptions,
  REFUSED_ATTACHMENTS,
  summaryOf,
} from "./projection.ts";
import type { Attachment, TranscriptRecord, TranscriptSink } from "./records.ts";
import type { Past } from "./state.ts";
import { storedMediaReader } from "./stored-turns.ts";

/** The context of Codex's smallest model, for a session that has not reported its own. */
const USUAL_CONTEXT_TOKENS = 250_000;
/** A token is three or four bytes, so this fills a little over half of the context. */
const BYTES_PER_CONTEXT_TOKEN = 2;

/** What to leave out of a new thread, because it may be why the provider refuses the old one. */
export interface Omissions {
  /**
   * `new`: those that the provider has not yet accepted once. `newOrAll`: the same, but all of them
   * if none is new.
   */
  dropAttachments?: "new" | "newOrAll" | "all" | undefined;
  dropCalls?: boolean | undefined;
  dropEncrypted?: boolean | undefined;
  /** Leaves out, for good, the messages and calls of earlier turns that came after the last answer. */
  dropUnanswered?: boolean | undefined;
  /** The share of the usual room that the conversation may take. */
  share?: number | undefined;
}

/** A session's move to a new thread. */
export interface Move {
  past: Past;
  omit?: Omissions | undefined;
  /** The attachments that the caller has taken out of this turn's own message. */
  dropped?: readonly Attachment[] | undefined;
  /** The records of a turn that goes on in the new thread, oldest first. None of them is left out. */
  turnSoFar?: readonly TranscriptRecord[] | undefined;
}

export interface Carried extends Projection {
  /** The session's past, with what has now been refused added to it. */
  past: Past;
}

interface Conversation extends Pick<TranscriptSink, "read"> {
  mediaOf?: TranscriptSink["mediaOf"] | undefined;
}

interface CarryOptions extends Pick<ProjectOptions, "hostTools" | "withoutValues"> {
  signal: AbortSignal | undefined;
}

export async function carry(
  codex: Codex,
  source: Conversation,
  move: Move,
  { signal, hostTools, withoutValues }: CarryOptions,
): Promise<Carried> {
  const { past, omit = {}, dropped = [], turnSoFar = [] } = move;
  const mediaOf = mediaFinder(codex, source, signal);
  const turnId = turnSoFar[0]?.turnId;
  const earlier = (): AsyncIterable<TranscriptRecord> =>
    earlierRecords(codex, source, past, turnId);
  async function* all(): AsyncGenerator<TranscriptRecord> {
    yield* turnSoFar.toReversed();
    yield* earlier();
  }
  const { messages, results } = omit.dropAttachments ? await sinceLastResponse(all()) : NOTHING;
  const suspects = omit.dropAttachments
    ? [...dropped, ...(await Promise.all([...messages, ...results].map(mediaOf))).flat()]
    : [];
  const refused = {
    attachments: [...(past.refused?.attachments ?? []), ...suspects.map(digestOf)],
    messages: [
      ...(past.refused?.messages ?? []),
      ...(omit.dropUnanswered ? await unansweredIds(earlier()) : []),
    ],
  };
  const dropsAll =
    omit.dropAttachments === "all" ||
    (omit.dropAttachments === "newOrAll" && suspects.length === 0 && results.length === 0);
  const tokens = Math.min(past.contextWindow ?? Infinity, USUAL_CONTEXT_TOKENS);
  const { items, leftBehind } = await project(earlier(), {
    turnSoFar,
    hostTools,
    withoutValues,
    mediaOf,
    bytes: tokens * BYTES_PER_CONTEXT_TOKEN * (omit.share ?? 1),
    refused: {
      ...refused,
      ...(dropsAll && { attachments: "all" }),
      calls: omit.dropCalls,
      encryptedSummary: omit.dropEncrypted,
    },
  });
  return {
    items,
    leftBehind:
      dropped.length > 0 ? [...new Set([REFUSED_ATTACHMENTS, ...leftBehind])] : leftBehind,
    past: refused.attachments.length + refused.messages.length > 0 ? { ...past, refused } : past,
  };
}

interface UnansweredRecords {
  /** The user's messages, newest first. */
  messages: TranscriptRecord[];
  /** The results with images since the model last spoke. */
  results: TranscriptRecord[];
}

const NOTHING: UnansweredRecords = { messages: [], results: [] };

/** The end of a conversation, which no response of the provider's has followed. */
async function sinceLastResponse(
  records: AsyncIterable<TranscriptRecord>,
): Promise<UnansweredRecords> {
  const messages: TranscriptRecord[] = [];
  const results: TranscriptRecord[] = [];
  let sawCall = false;
  for await (const record of records) {
    if (record.tool?.images) results.push(record);
    sawCall ||= record.role === "tool";
    if (record.role === "assistant" || (record.role === "user" && sawCall)) break;
    if (record.role === "user") messages.push(record);
  }
  return { messages, results };
}

async function unansweredIds(records: AsyncIterable<TranscriptRecord>): Promise<string[]> {
  const ids: string[] = [];
  for await (const { id, role } of records) {
    if (role === "assistant") break;
    if (role === "user" || role === "tool") ids.push(id);
  }
  return ids;
}

/** Codex lists a compaction without its summary, so a mirror that was filled from that list lacks it. */
async function* earlierRecords(
  codex: Codex,
  source: Conversation,
  { abandonedTurnIds = [], earlierThreadIds }: Past,
  currentTurnId: string | undefined,
): AsyncGenerator<TranscriptRecord> {
  let isLatest = true;
  for await (const record of source.read()) {
    if (record.turnId && [currentTurnId, ...abandonedTurnIds].includes(record.turnId)) continue;
    const lacksSummary = endsCompaction(record) && !summaryOf(record) && !record.encryptedSummary;
    const threadId = earlierThreadIds.find((id) => id === record.threadId);
    if (isLatest && lacksSummary && threadId && !record.rewritten) {
      const { summary, encryptedSummary } = await lastCompaction(codex, threadId);
      yield {
        ...record,
        text: summary ? `${record.text}\n${summary}` : record.text,
        encryptedSummary,
      };
    } else yield record;
    if (endsCompaction(record)) isLatest = false;
  }
}

/** The first release counted attachments and kept none, and a host's sink may not, so Codex is asked for those. */
function mediaFinder(
  codex: Codex,
  source: Conversation,
  signal: AbortSignal | undefined,
): (record: TranscriptRecord) => Promise<Attachment[]> {
  const fromCodex = storedMediaReader(codex, signal);
  return async (record) => {
    if (mediaCount(record) === 0 || record.rewritten) return [];
    const kept = record.media ?? (await source.mediaOf?.(record)) ?? [];
    // Codex's own tools name an image by its file.
    if (kept.length > 0 || !record.turnId || record.tool?.kind === "builtin") return kept;
    return fromCodex(record).catch((error: unknown) => {
      if (isLost(error) || signal?.aborted) throw error;
      return [];
    });
  };
}
