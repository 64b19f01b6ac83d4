// The peers, from npm. Installing them is all that the benchmark needs a network for.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import envPaths from "env-paths";

export const PEERS = {
  "ai-sdk-provider-codex-cli": "2.2.1",
  "@openai/codex-sdk": "0.169.0",
  "@openclaw/codex": "2026.9.5",
} as const;
export type Peer = keyof typeof PEERS;

export const CACHE: string = envPaths("codex-harness-bench", { suffix: "" }).cache;

/** As it was before any work moved `HOME`, so that npm has the user's settings. */
const USERS_ENVIRONMENT = { ...process.env };

/** Without optional dependencies, which are other copies of Codex: every contender runs ours. */
export function install(folder: string, ...specs: string[]): void {
  const flags = [
    "--omit=optional",
    "--ignore-scripts",
    "--prefer-offline",
    "--no-audit",
    "--silent",
  ];
  execFileSync("npm", ["install", "--prefix", folder, ...flags, ...specs], {
    env: USERS_ENVIRONMENT,
    stdio: "inherit",
  });
}

/** The folder in whose `node_modules` the peer is. */
export function installPeer(name: Peer): string {
  const folder = join(CACHE, encodeURIComponent(`${name}@${PEERS[name]}`).replaceAll("%", "_"));
  if (!existsSync(join(folder, "package-lock.json"))) install(folder, `${name}@${PEERS[name]}`);
  return folder;
}

export function importPeer<Module>(name: Peer): Promise<Module> {
  // From inside its folder, so that Node resolves it as it would for a user.
  const entry = join(installPeer(name), "index.mjs");
  writeFileSync(entry, `export * from "${name}";`);
  return import(pathToFileURL(entry).href);
}
