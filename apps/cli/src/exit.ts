import type { CodexError, TurnResult } from "@codex-harness/client";

export const EXIT = { completed: 0, failed: 1, usage: 2, interrupted: 130 } as const;

export function exitCodeOf({ status, error, turnId }: TurnResult): number {
  const refusedAtTheDoor = error?.kind === "invalid" && !turnId;
  return refusedAtTheDoor ? EXIT.usage : EXIT[status];
}

/** What Codex itself refused has a `code`, and is no fault of usage. */
export function exitCodeOfThrown(error: unknown): number {
  const { kind, code } = error as Partial<CodexError>;
  return kind === "invalid" && !code ? EXIT.usage : EXIT.failed;
}

/** Exits even if a plugin left a timer or a socket open, once slow pipes have taken our output. */
export async function exitAfterOutput(): Promise<never> {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))),
  );
  process.exit();
}
