import { messageOf } from "@codex-harness/client";
import { within } from "@codex-harness/client/internal";

/** How long the chat or its history may take over one step. They normally take milliseconds. */
const PATIENCE_MS = 5_000;

/**
 * Returns a function that awaits one of a turn's side jobs, and says whether it succeeded. Neither
 * a failure nor a stall may cost the user the reply, so after one stall no job is waited for.
 */
export function bestEffort(
  warn: (message: string) => void,
): (job: Promise<unknown>) => Promise<boolean> {
  let patience = PATIENCE_MS;
  const stalled = (): Error => {
    patience = 0;
    return new Error("The gateway is slow to take a write, so the turn goes on without waiting.");
  };
  return (job) =>
    within(job, patience, stalled).then(
      () => true,
      (error: unknown) => {
        warn(messageOf(error));
        return false;
      },
    );
}
