import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findCodex } from "@codex-harness/client";
import { type Mode, resolveSettings, type Settings } from "@codex-harness/harness";
import envPaths from "env-paths";
import { readJson5 } from "./json-file.ts";

export function stateFolder(): string {
  const paths = envPaths("codex-harness", { suffix: "" });
  // On Linux `log` is XDG's state folder; elsewhere it really is for logs.
  return resolve(
    process.env.CODEX_HARNESS_HOME || (process.platform === "linux" ? paths.log : paths.data),
  );
}

/** Codex's home when `appServer.homeScope` is `agent`. */
export function agentHome(): string {
  return join(stateFolder(), "codex-home");
}

/** The file that was named, else the usual one if it exists. */
export function configFile(named: string | undefined): string | undefined {
  return named ?? [join(stateFolder(), "config.json5")].find(existsSync);
}

export async function loadSettings({
  config,
  mode,
}: {
  config?: string;
  mode?: Mode;
}): Promise<Settings> {
  const path = configFile(config);
  const written = path === undefined ? {} : await readJson5(path, "config file");
  return cliSettings(written, { source: path ?? "config", env: process.env, mode });
}

export function cliSettings(
  written: unknown,
  context: { source: string; env: NodeJS.ProcessEnv; mode: Mode | undefined },
): Settings {
  const defaults = { mode: "ask", homeScope: "user", command: findCodex(import.meta.url) } as const;
  return resolveSettings(written, { ...context, envPrefix: "CODEX_HARNESS_", defaults });
}
