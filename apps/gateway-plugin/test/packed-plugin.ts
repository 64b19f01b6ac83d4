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

/** Packs the built plugin, and unpacks it under `folder`, far from this checkout's modules. */
export function packPlugin(folder) {
  const tarball = run("npm", "pack", "--silent", "--offline", "--pack-destination", folder).trim();
  run("tar", "-xzf", join(folder, tarball), "-C", folder);
  return join(folder, "package");
}
