// Codex's own record of a thread, read as our records. It repairs a mirror, or stands in for one.
import {
  type Codex,
  CodexError,
  type RowOf,
  storedEvents,
  type TurnEvent,
} from "@codex-harness/client";
import { TurnRecorder } from "./recorder.ts";
import type { TranscriptRecord } from "./records.ts";

type StoredTurn = RowOf<"thread/turns/list">;

export interface StoredSource {
  codex: Codex;
  /** A session's threads, oldest first. */
  threadIds: readonly string[];
  /** Codex stores what it was sent and what its tools printed, unredacted. This cleans each event. */
  clean?: ((event: TurnEvent) => TurnEvent) | undefined;
  /** Events that one turn had and Codex did not store, such as the calls that a crash cut short. */
  unstored?: { turnId: string; events: TurnEvent[] } | undefined;
  /** Called for a thread that Codex no longer has. */
  onMissing?: ((threadId: string) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** Each ended turn's records, the newest turn first, back to but not including the turn `after`. */
export async function* storedTurns(
  source: StoredSource,
  after?: Pick<TranscriptRecord, "threadId" | "turnId">,
): AsyncGenerator<TranscriptRecord[]> {
  const { codex, threadIds, signal, unstored, clean = (event) => event } = source;
  for (const threadId of threadIds.toReversed()) {
    try {
      // Usually nothing is missing, and that is learnt without loading a turn's items.
      const [latest] = after
        ? (
            await codex.request(
              "thread/turns/list",
              { threadId, limit: 1, itemsView: "notLoaded" },
              { signal },
            )
          ).data
        : [];
      if (latest && latest.id === after?.turnId) return;
      for await (const turn of codex.list(
        "thread/turns/list",
        { threadId, itemsView: "full" },
        { signal },
      )) {
        if (turn.id === after?.turnId) return;
        if (!isOwnTurn(turn) || turn.status === "inProgress") continue;
        const more = turn.id === unstored?.turnId ? unstored.events : [];
        yield recordsOf([...storedEvents(threadId, turn).map(clean), ...more], turn);
      }
    } catch (error) {
      if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
      source.onMissing?.(threadId);
    }
    if (threadId === after?.threadId) return;
  }
}

/** A review is stored as two turns: its report, and its reviewer's own work under that one's id. */
export function isOwnTurn({ id, rootTurnId }: StoredTurn): boolean {
  return (rootTurnId ?? id) === id;
}

function recordsOf(events: TurnEvent[], { startedAt, status }: StoredTurn): TranscriptRecord[] {
  const recorder = new TurnRecorder(() => (startedAt ?? 0) * 1000);
  return [...events.flatMap((event) => recorder.see(event)), ...recorder.end(status)];
}
