import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const INSTALLED_VERSION: string = require("@openai/codex/package.json").version;

/** Runs the pinned Codex, on a `home` of its own so that the user's is neither read nor written. */
export function runCodex(args: string[], home: string): string {
  return execFileSync(process.execPath, [require.resolve("@openai/codex/bin/codex.js"), ...args], {
    env: { ...process.env, CODEX_HOME: home },
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
}
