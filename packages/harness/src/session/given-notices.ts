import { LIMITS } from "../settings/budgets.ts";

/** What each session has been told of its set-up, which would otherwise be repeated on every turn. */
export class GivenNotices {
  /** In order of last use. */
  readonly #bySession: Map<string, Set<string>> = new Map();

  of(session: string): Set<string> {
    const given = this.#bySession.get(session) ?? new Set();
    this.#bySession.delete(session);
    this.#bySession.set(session, given);
    const [oldest] = this.#bySession.keys();
    if (oldest !== undefined && this.#bySession.size > LIMITS.sessionsWithNotices)
      this.#bySession.delete(oldest);
    return given;
  }
}
