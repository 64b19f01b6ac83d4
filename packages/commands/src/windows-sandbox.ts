import type { Codex } from "@codex-harness/client";
import type { Check } from "./checks.ts";

const PROBLEMS = {
  notConfigured: "Codex has no sandbox on Windows until one is set up, and none is.",
  updateRequired: "Codex's Windows sandbox must be set up again for this version.",
};

/** On Windows a command runs even with no sandbox around it, so running one proves nothing. */
export async function missingWindowsSandbox(
  codex: Codex,
): Promise<Omit<Check, "name"> | undefined> {
  if (codex.platformFamily !== "windows") return undefined;
  const { status } = await codex.request("windowsSandbox/readiness");
  if (status === "ready") return undefined;
  return {
    status: "failed",
    detail: PROBLEMS[status] ?? `Codex's Windows sandbox is not ready (${status}).`,
    cure: "Start codex in a terminal and accept its offer to set up the sandbox, or work in WSL.",
  };
}
