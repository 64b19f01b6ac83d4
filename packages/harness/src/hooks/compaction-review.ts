import type { HookRunner } from "./hook-runner.ts";

/** Asks each `review_compaction`. It rejects if one fails. */
export async function reviewCompaction(
  runner: HookRunner,
  trigger: "manual" | "auto",
  signal: AbortSignal,
): Promise<{ veto?: string; keep: string }> {
  const kept: string[] = [];
  for (const hook of runner.deciders("review_compaction")) {
    const { veto, keep } = (await hook({ trigger }, { signal })) ?? {};
    // Codex could not go on without an automatic one.
    if (veto !== undefined && trigger === "manual") return { veto, keep: "" };
    if (keep) kept.push(keep);
  }
  return { keep: kept.join("\n\n") };
}
