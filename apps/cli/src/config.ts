import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CodexError, findCodex } from "@codex-harness/client";
import { type Mode, resolveSettings, type Settings } from "@codex-harness/harness";
import envPaths from "env-paths";
import { readJson5 } from "./json-file.ts";
import { isStricter, type OptionFlags } from "./session-options.ts";

const CONFIG_NAME = "config.json5";
/** Names that people give the config by mistake. Notepad adds the `.txt`. */
const MISNAMED_CONFIG = /^(config|settings)\.(json[5c]?|toml|ya?ml)(\.txt)?$/i;

export function stateFolder(): string {
  if (/^(\$[{\w]|%\w+%|~[^/\\])/.test(process.env.CODEX_HARNESS_HOME ?? ""))
    throw new CodexError(
      "invalid",
      `CODEX_HARNESS_HOME is ${process.env.CODEX_HARNESS_HOME}, which no shell has expanded. Give a full path, or one that starts with ~/.`,
    );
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
export function configFile(named: OptionFlags["config"]): string | undefined {
  if (typeof named === "string") return named;
  const folder = stateFolder();
  const names = existsSync(join(folder, "/")) ? readdirSync(folder) : [];
  // The state folder may be Codex's home too.
  const codexConfig = join(
    resolve(process.env.CODEX_HOME || join(homedir(), ".codex")),
    "config.toml",
  );
  const misnamed = names.find(
    (name) =>
      name !== CONFIG_NAME && MISNAMED_CONFIG.test(name) && join(folder, name) !== codexConfig,
  );
  if (misnamed)
    throw new CodexError(
      "invalid",
      `${join(folder, misnamed)} would be ignored. Put the settings in ${CONFIG_NAME} there, as JSON or JSON5, and remove it.`,
    );
  return names.includes(CONFIG_NAME) ? join(folder, CONFIG_NAME) : undefined;
}

/** `rememberedMode` applies only where it is stricter than the settings are without it. */
export async function loadSettings(
  { config, mode }: OptionFlags,
  rememberedMode?: Mode,
): Promise<Settings> {
  const path = configFile(config);
  const written = path === undefined ? {} : await readJson5(path, "config file");
  const inMode = (chosen: Mode | undefined): Settings =>
    cliSettings(written, { source: path ?? "config", env: process.env, mode: chosen });
  const usual = inMode(mode || undefined);
  const remembered = mode === undefined && rememberedMode && inMode(rememberedMode);
  if (!remembered || !isStricter(remembered.policy, usual.policy)) return usual;
  // No mode asks about every command, so that part of the settings is still the stricter.
  const { approvalPolicy } = (usual.policy.approvalPolicy === "untrusted" ? usual : remembered)
    .policy;
  return { ...remembered, policy: { ...remembered.policy, approvalPolicy } };
}

export function cliSettings(
  written: unknown,
  context: { source: string; env: NodeJS.ProcessEnv; mode: Mode | undefined },
): Settings {
  const defaults = { mode: "ask", homeScope: "user", command: findCodex(import.meta.url) } as const;
  return resolveSettings(written, { ...context, envPrefix: "CODEX_HARNESS_", defaults });
}
