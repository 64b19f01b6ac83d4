import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { CodexError, findCodex, messageOf } from "@codex-harness/client";
import { type Mode, resolveSettings, type Settings } from "@codex-harness/harness";
import envPaths from "env-paths";
import JSON5 from "json5";
import { decodeText, readNamedFile } from "./files.ts";

export function stateFolder(): string {
  const paths = envPaths("codex-harness", { suffix: "" });
  // On Linux `log` is XDG's state folder; elsewhere it really is for logs.
  return resolve(
    process.env.CODEX_HARNESS_HOME || (process.platform === "linux" ? paths.log : paths.data),
  );
}

export async function loadSettings({
  config,
  mode,
}: {
  config?: string;
  mode?: Mode;
}): Promise<Settings> {
  const path = config ?? join(stateFolder(), "config.json5");
  const written = config !== undefined || existsSync(path) ? await readConfig(path) : {};
  return cliSettings(written, { source: path, env: process.env, mode });
}

export function cliSettings(
  written: unknown,
  context: { source: string; env: NodeJS.ProcessEnv; mode: Mode | undefined },
): Settings {
  const defaults = { mode: "ask", homeScope: "user", command: findCodex(import.meta.url) } as const;
  return resolveSettings(written, { ...context, envPrefix: "CODEX_HARNESS_", defaults });
}

async function readConfig(path: string): Promise<unknown> {
  const text = decodeText(await readNamedFile(path, "config file"), path);
  requireRealEscapes(text, path);
  try {
    return text.trim() ? JSON5.parse(text) : {};
  } catch (cause) {
    throw new CodexError(
      "invalid",
      `${path} is not valid ${messageOf(cause)}. Fix the file there.`,
      { cause },
    );
  }
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'/g;

// JSON5 drops a backslash that means nothing, so the pattern "sk-\d+" would quietly match no key.
function requireRealEscapes(text: string, path: string): void {
  for (const { 0: token, index } of text.matchAll(COMMENT_OR_STRING)) {
    const lone =
      !token.startsWith("/") &&
      token.match(/\\[^]/g)?.find((escape) => !/^\\[\\"'/fnrtvux0\r\n]/.test(escape));
    if (!lone) continue;
    const line = text.slice(0, index).split("\n").length;
    throw new CodexError(
      "invalid",
      `${path}:${line}: JSON5 would lose the backslash in ${lone}. Write \\${lone} to keep it.`,
    );
  }
}
