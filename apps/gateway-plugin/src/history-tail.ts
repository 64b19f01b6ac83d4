// The gateway can read a history whole, or on from a cursor, but not from its end. So we keep the
// cursors of a session's last few turns, and a turn costs the same however long the history is.
import { type Chat, readTranscriptFrom, type StoredMessage } from "./sdk.ts";

/** The mirror looks back two whole turns, and the first turn of a tail may be cut. */
const CURSORS_KEPT = 5;
const SESSIONS_KEPT = 1000;

const cursorsBySession: Map<string, string[]> = new Map();

/** The messages of the last few turns, or none if this process has yet to see them. */
export async function readTail(chat: Chat): Promise<StoredMessage[]> {
  // It has the revision that `/new` changes, so a tail never reaches back past a reset.
  const { agentId, sessionKey, sessionId, expectedLifecycleRevision } = chat.sessionTarget ?? {};
  const session = JSON.stringify([agentId, sessionKey, sessionId, expectedLifecycleRevision]);
  const cursors = cursorsBySession.get(session) ?? [];
  cursorsBySession.delete(session);
  const read = await readTranscriptFrom(chat, cursors[0]);
  if (!read) return [];
  cursorsBySession.set(session, [...new Set([...cursors, read.cursor])].slice(-CURSORS_KEPT));
  for (const stale of [...cursorsBySession.keys()].slice(0, -SESSIONS_KEPT))
    cursorsBySession.delete(stale);
  return cursors.length > 0 ? read.messages : [];
}
