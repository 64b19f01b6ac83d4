// A session may leave its thread only for another account or a damaged rollout, and must say so.
import type { TurnResult } from "@codex-harness/client";
import type { TurnPlan } from "./plan.ts";

interface SessionState {
  lastPlan: TurnPlan;
  /** The thread of its last completed turn. The fields below tell of the time since that turn. */
  threadId?: string | undefined;
  changedAccount?: boolean;
  announcedMove?: boolean;
  /** A host that is killed takes its notices with it. */
  lostHost?: boolean;
}

export class ThreadLedger {
  /** The threads whose rollouts were deleted or cut. One that is loaded runs on until it is unloaded. */
  readonly damaged: Set<string> = new Set();
  readonly #sessions: Map<string, SessionState> = new Map();

  turnBegins(plan: TurnPlan): { threadId: string | undefined; changes: ("account" | "toolset")[] } {
    const state = this.#sessions.get(plan.session) ?? { lastPlan: plan };
    const changes = (["account", "toolset"] as const).filter(
      (key) => plan[key] !== state.lastPlan[key],
    );
    this.#sessions.set(plan.session, {
      ...state,
      lastPlan: plan,
      ...(changes.includes("account") && { changedAccount: true }),
    });
    return { threadId: state.threadId, changes };
  }

  moveAnnounced(session: string): void {
    const state = this.#sessions.get(session);
    if (state) state.announcedMove = true;
  }

  hasCauseToMove(session: string): boolean {
    const { changedAccount = false, threadId = "" } = this.#sessions.get(session) ?? {};
    return changedAccount || this.damaged.has(threadId);
  }

  /** Returns what was wrong with the move, if the turn made one. There is no result if its host died. */
  turnEnded(plan: TurnPlan, result: TurnResult | undefined): string | undefined {
    const before = this.#sessions.get(plan.session);
    if (before && !result) before.lostHost = true;
    if (result?.status !== "completed") return undefined;
    const hadCause = this.hasCauseToMove(plan.session);
    this.#sessions.set(plan.session, { lastPlan: plan, threadId: result.threadId });
    if (!before?.threadId || before.threadId === result.threadId) return undefined;
    if (!hadCause) return "for no reason";
    return before.announcedMove || before.lostHost ? undefined : "with no notice";
  }
}
