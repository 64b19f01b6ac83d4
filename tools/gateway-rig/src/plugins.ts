import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GatewayConfig } from "./config.ts";
import type { Scratch } from "./gateway.ts";

export function loadPlugin(
  { plugins }: GatewayConfig,
  id: string,
  folder: string,
  entry: object = {},
): void {
  plugins.allow.push(id);
  plugins.load.paths.push(folder);
  plugins.entries[id] = { enabled: true, ...entry };
}

/** Makes a plugin of a folder whose code is, or will be, its `index.js`. */
export function writePluginManifests(folder: string, id: string, manifest: object = {}): void {
  const files = {
    "package.json": {
      name: id,
      version: "0.0.0",
      type: "module",
      openclaw: { extensions: ["./index.js"] },
    },
    "openclaw.plugin.json": {
      id,
      activation: { onStartup: true },
      configSchema: { type: "object" },
      ...manifest,
    },
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, json] of Object.entries(files))
    writeFileSync(join(folder, name), JSON.stringify(json));
}

/** Packs our built plugin and unpacks it far from this checkout's modules, with Codex where set-up puts it. */
export function installPacked(
  config: GatewayConfig,
  { root, state }: Scratch,
  source: string,
  entry?: object,
): void {
  const run = (command: string, ...args: string[]): string =>
    execFileSync(command, args, { cwd: source, encoding: "utf8", stdio: "pipe" });
  const tarball = run("npm", "pack", "--silent", "--offline", "--pack-destination", root).trim();
  run("tar", "-xzf", join(root, tarball), "-C", root);
  loadPlugin(config, "codex-harness", join(root, "package"), entry);

  const modules = join(state, "codex-harness/node_modules/@openai");
  mkdirSync(modules, { recursive: true });
  symlinkSync(
    realpathSync(join(import.meta.dirname, "../node_modules/@openai/codex")),
    join(modules, "codex"),
  );
}
