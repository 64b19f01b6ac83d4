// Codex's own record of a thread, read as our records. It repairs a mirror, or stands in for one.
import {
  type Codex,
  CodexError,
  itemReader,
  type RowOf,
  storedEvents,
  type TurnEvent,
} from "@codex-harness/client";
import { withUnlistedMessage } from "@codex-harness/client/internal";
import { attachmentsOf, withLocalFiles } from "./attachments.ts";
import { type RecordedEvent, TurnRecorder } from "./recorder.ts";
import type { Attachment, TranscriptRecord } from "./records.ts";

type StoredTurn = RowOf<"thread/turns/list">;

export interface StoredSource {
  codex: Codex;
  /** A session's threads, oldest first. */
  threadIds: readonly string[];
  /** Codex stores what it was sent and what its tools printed, unredacted. This cleans each event. */
  clean?: ((event: TurnEvent) => RecordedEvent) | undefined;
  /** Events that one turn had and Codex did not store, such as the calls that a crash cut short. */
  unstored?: { turnId: string; events: TurnEvent[] } | undefined;
  /** Turns that are no part of the conversation, though Codex has them. */
  skippedTurnIds?: readonly string[] | undefined;
  /** Called for a thread that Codex no longer has. */
  onMissing?: ((threadId: string) => void) | undefined;
  signal?: AbortSignal | undefined;
}

type After = Pick<TranscriptRecord, "threadId" | "turnId">;

/** Each ended turn's records, the newest turn first, back to but not including the turn `after`. */
export async function* storedTurns(
  source: StoredSource,
  after?: After,
): AsyncGenerator<TranscriptRecord[]> {
  for await (const read of turnReaders(source, after)) yield read();
}

/** The same, the oldest first. Only one turn is in memory at a time. */
export async function* storedTurnsInOrder(
  source: StoredSource,
  after?: After,
): AsyncGenerator<TranscriptRecord[]> {
  const readers = await Array.fromAsync(turnReaders(source, after));
  for (const read of readers.toReversed()) yield read();
}

async function* turnReaders(
  source: StoredSource,
  after: After | undefined,
): AsyncGenerator<() => Promise<TranscriptRecord[]>> {
  const { codex, threadIds, signal, skippedTurnIds = [] } = source;
  for (const threadId of threadIds.toReversed()) {
    const withItems = itemReader(codex, threadId, { signal });
    let newestId: string | undefined;
    async function read(listed: StoredTurn): Promise<TranscriptRecord[]> {
      const turn = await withItems(listed);
      // A mirror catches up before each turn, so only the last can have a message that it has missed.
      const whole = turn.id === newestId ? await withUnlistedMessage(codex, threadId, turn) : turn;
      return recordsOf(source, threadId, whole);
    }
    try {
      for await (const turn of listTurns(codex, threadId, signal)) {
        newestId ??= turn.id;
        if (turn.id === after?.turnId) return;
        if (isOwnTurn(turn) && turn.status !== "inProgress" && !skippedTurnIds.includes(turn.id))
          yield () => read(turn);
      }
    } catch (error) {
      if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
      source.onMissing?.(threadId);
    }
    if (threadId === after?.threadId) return;
  }
}

function listTurns(
  codex: Codex,
  threadId: string,
  signal?: AbortSignal,
): AsyncIterable<StoredTurn> {
  return codex.list("thread/turns/list", { threadId, itemsView: "notLoaded" }, { signal });
}

/** One of a thread's turns, without its items, if the thread has it. */
export async function findStoredTurn(
  codex: Codex,
  { threadId, turnId }: { threadId: string; turnId: string },
  signal?: AbortSignal,
): Promise<StoredTurn | undefined> {
  for await (const turn of listTurns(codex, threadId, signal)) if (turn.id === turnId) return turn;
  return undefined;
}

/** Gives the attachments of a message, or the images of a result, as Codex has them. Each turn's records share one read. */
export function storedMediaReader(
  codex: Codex,
  signal?: AbortSignal,
): (record: TranscriptRecord) => Promise<Attachment[]> {
  let last: { turnId: string; events: Promise<TurnEvent[]> } | undefined;
  async function eventsOf(threadId: string, turnId: string): Promise<TurnEvent[]> {
    const turn = await findStoredTurn(codex, { threadId, turnId }, signal);
    return turn ? storedEvents(threadId, await itemReader(codex, threadId, { signal })(turn)) : [];
  }
  return async ({ id, threadId = "", turnId = "" }) => {
    if (last?.turnId !== turnId) last = { turnId, events: eventsOf(threadId, turnId) };
    for (const event of await last.events) {
      if (event.type === "tool" && event.phase === "end" && id.endsWith(`:${event.id}`))
        return event.media ?? [];
      if (event.type !== "input" || !id.endsWith(event.itemId)) continue;
      const whole = await withLocalFiles(codex, event);
      return whole.type === "input" ? attachmentsOf(whole.media) : [];
    }
    return [];
  };
}

/** A review is stored as two turns: its report, and its reviewer's own work under that one's id. */
export function isOwnTurn({ id, rootTurnId }: StoredTurn): boolean {
  return (rootTurnId ?? id) === id;
}

async function recordsOf(
  { codex, unstored, clean = (event) => event }: StoredSource,
  threadId: string,
  turn: StoredTurn,
): Promise<TranscriptRecord[]> {
  const stored = await Promise.all(
    storedEvents(threadId, turn).map(async (event) => withLocalFiles(codex, clean(event))),
  );
  const events = [...stored, ...(turn.id === unstored?.turnId ? unstored.events : [])];
  const recorder = new TurnRecorder(() => (turn.startedAt ?? 0) * 1000);
  return [...events.flatMap((event) => recorder.see(event)), ...recorder.end(turn.status)];
}
