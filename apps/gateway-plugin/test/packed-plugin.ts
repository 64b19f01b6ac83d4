import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const PLUGIN_FOLDER = join(import.meta.dirname, "..");

const run = (command, ...args) =>
  execFileSync(command, args, { cwd: PLUGIN_FOLDER, encoding: "utf8", stdio: "pipe" });

/** Vitest's global set-up: one build, and the gateway's own first-run step, for all test files. */
export function setup() {
  run(join(PLUGIN_FOLDER, "node_modules/.bin/tsup"));
  run(process.execPath, "node_modules/openclaw/openclaw.mjs", "--version");
}
