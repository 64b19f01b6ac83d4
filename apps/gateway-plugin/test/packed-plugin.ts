import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const PLUGIN_FOLDER = join(import.meta.dirname, "..");

const run = (command, ...args) =>
  execFileSync(command, args, { cwd: PLUGIN_FOLDER, encoding: "utf8", stdio: "pipe" });

/** Vitest's global set-up: one build, and the gateway's own first-run step, if any test file needs them. */
export async function setup({ vitest }) {
  const ownFiles = vitest.state.getPaths().filter((file) => file.startsWith(PLUGIN_FOLDER));
  if (ownFiles.length === 0) return;
  // Loaded late, since it brings the TypeScript parser.
  const { needsGateway } = await import("@codex-harness/imports");
  if (!ownFiles.some(needsGateway)) return;
  run(join(PLUGIN_FOLDER, "node_modules/.bin/tsup"));
  run(process.execPath, "node_modules/openclaw/openclaw.mjs", "--version");
}
