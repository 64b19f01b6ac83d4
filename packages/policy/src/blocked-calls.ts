import type { ToolEvent } from "@codex-harness/client";

/** Makes each call that the policy blocked appear exactly once, with the status `blocked`. */
export class BlockedCalls {
  /** Why each host tool call was blocked. Codex reports those calls only as failed. */
  readonly #hostReasons: Map<string, string> = new Map();
  /**
   * For each blocked call of Codex's own, the events that have yet to pass. The policy makes those
   * itself. Any more come from Codex's record after a crash, which has the call as cut short.
   */
  readonly #expectedPhases: Map<string, Set<ToolEvent["phase"]>> = new Map();

  addHostCall(callId: string, reason: string): void {
    this.#hostReasons.set(callId, reason);
  }

  addNativeCall(callId: string): void {
    this.#expectedPhases.set(callId, new Set(["start", "end"]));
  }

  /** The event as it should be reported, or nothing if it repeats one. */
  correct(event: ToolEvent): ToolEvent | undefined {
    const expected = this.#expectedPhases.get(event.id);
    if (expected) return expected.delete(event.phase) ? event : undefined;
    if (event.phase !== "end") return event;
    const reason = this.#hostReasons.get(event.id);
    return reason === undefined ? event : { ...event, status: "blocked", output: reason };
  }
}
