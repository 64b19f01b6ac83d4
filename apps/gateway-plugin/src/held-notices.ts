// A channel shows a notice only beside a reply to a person. One that arises in a heartbeat, a silent
// turn or a try that fails waits here for the next such reply. The history and the log have it at once.
const NOTICES_KEPT = 5;
const SESSIONS_KEPT = 1000;

const noticesBySession: Map<string, string[]> = new Map();

export function holdNotice(sessionId: string, notice: string): void {
  const notices = new Set([...takeNotices(sessionId), notice]);
  noticesBySession.set(sessionId, [...notices].slice(-NOTICES_KEPT));
  for (const stale of [...noticesBySession.keys()].slice(0, -SESSIONS_KEPT))
    noticesBySession.delete(stale);
}

export function takeNotices(sessionId: string): string[] {
  const notices = noticesBySession.get(sessionId) ?? [];
  noticesBySession.delete(sessionId);
  return notices;
}
