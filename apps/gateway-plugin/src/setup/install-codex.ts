import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import { PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import { readIfThere } from "./backup.ts";
import { run } from "./programs.ts";

export const PINNED_CODEX: string = `@openai/codex@${PINNED_CODEX_VERSION}`;

export async function installCodex(folder: string, signal: AbortSignal): Promise<void> {
  if (hasPinnedCodex(folder)) return;
  const flags = [
    "--save-exact",
    "--include=optional",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
  ];
  await run("npm", ["install", "--prefix", folder, ...flags, PINNED_CODEX], { signal });
  // The executable is an optional dependency, so npm succeeds even if its download fails.
  if (!hasPinnedCodex(folder)) {
    throw new Error(
      `npm installed ${PINNED_CODEX} without its executable for ${process.platform}-${process.arch}. Check that your registry serves it, then try again.`,
    );
  }
}

function hasPinnedCodex(folder: string): boolean {
  const installed = readIfThere(join(folder, "node_modules/@openai/codex/package.json"));
  return (
    JSON.parse(installed ?? "{}").version === PINNED_CODEX_VERSION &&
    findCodex(join(folder, "package.json")) !== undefined
  );
}
