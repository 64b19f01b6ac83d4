import type { TurnResult } from "@codex-harness/client";
import { drainOutput } from "./stdout.ts";

export const EXIT = { completed: 0, failed: 1, usage: 2, interrupted: 130 } as const;

interface Outcome {
  status: TurnResult["status"];
  error?: { kind: string } | undefined;
  turnId?: string | undefined;
}

/** For a turn or a command. What was refused as invalid before any turn began is wrong usage. */
export function exitCodeOf({ status, error, turnId }: Outcome): number {
  return status === "failed" && error?.kind === "invalid" && !turnId ? EXIT.usage : EXIT[status];
}

/** Exits even if a plugin left a timer or a socket open, once slow pipes have taken our output. */
export async function exitAfterOutput(): Promise<never> {
  await drainOutput();
  process.exit();
}
