import type { Ending } from "./turn.ts";

/** How a turn that its caller stopped ends. A deadline is named, so it is not taken for a fault. */
export function stoppedEnding(reason: unknown): Extract<Ending, { status: "interrupted" }> {
  return reason instanceof Error && reason.name === "TimeoutError"
    ? {
        status: "interrupted",
        error: { kind: "timeout", message: "The caller's deadline passed before the turn ended." },
      }
    : { status: "interrupted" };
}
