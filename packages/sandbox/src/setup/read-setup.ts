// What the user, the project and an organisation have told Codex, as it applies in one folder.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Codex, CodexError, type RequestOptions } from "@codex-harness/client";
import type { Config, ConfigLayer, ConfigRequirements } from "@codex-harness/protocol";
import { linkedGitFolders, nearestGitPath } from "../files/git-folders.ts";
import { LinkResolver } from "../files/links.ts";
import { namesIn } from "../files/look-up.ts";

export interface CodexSetup {
  cwd: string;
  codexHome: string;
  config: Config;
  /** The layers that are in force, the one that wins first. */
  layers: ConfigLayer[];
  requirements: ConfigRequirements;
  /** The user has marked the project as untrusted, so Codex asks before most commands. */
  isUntrusted: boolean;
  /** Codex sees the same files as we do. */
  isLocal: boolean;
  /** The server's `TMPDIR`, which its sandbox may write. */
  tmpdir: string | undefined;
  /** Why a project's own config is not in force. Codex sends no warning about that. */
  ignoredConfigs: string[];
}

interface Options extends RequestOptions {
  cwd: string;
  /** The changes to our environment that the server was started with. */
  env?: Record<string, string | undefined> | undefined;
}

export async function readSetup(codex: Codex, { cwd, env, signal }: Options): Promise<CodexSetup> {
  const [read, managed] = await Promise.all([
    codex.request("config/read", { cwd, includeLayers: true }, { signal }).catch(unlessUnsupported),
    codex.request("configRequirements/read", {}, { signal }).catch(unlessUnsupported),
  ]);
  const config = read?.config ?? {};
  const layers = read?.layers ?? [];
  const { codexHome } = codex;
  const isLocal = !codex.remote || (existsSync(codexHome) && existsSync(cwd));
  const projects = (config.projects ?? {}) as Record<string, { trust_level?: string } | undefined>;
  const trustLevels = (isLocal ? projectNames(cwd) : [cwd]).map(
    (name) => projects[name]?.trust_level,
  );
  return {
    cwd,
    codexHome,
    config,
    layers: layers.filter(({ disabledReason }) => !disabledReason),
    requirements: managed?.requirements ?? {},
    isUntrusted: trustLevels.find(Boolean) === "untrusted",
    isLocal,
    tmpdir: { ...process.env, ...env }.TMPDIR || undefined,
    ignoredConfigs: layers.flatMap((layer) => {
      const folder = folderOf(layer);
      // A sandbox makes an empty `.codex` for as long as a command runs.
      if (!layer.disabledReason || !folder || (isLocal && namesIn(folder).length === 0)) return [];
      return `Codex ignores ${folder}. ${layer.disabledReason}`;
    }),
  };
}

/** Where a layer keeps its `config.toml`, hooks and rules. */
export function folderOf({ name }: ConfigLayer): string | undefined {
  if (name.type === "project") return name.dotCodexFolder;
  return name.type === "user" || name.type === "system" ? dirname(name.file) : undefined;
}

/** The names under which Codex's config may say whether it trusts a folder, the deciding one first. */
function projectNames(cwd: string): string[] {
  const resolver = new LinkResolver();
  const real = resolver.resolve(cwd).path;
  const gitPath = nearestGitPath(real);
  if (!gitPath) return [real, cwd];
  const names = [real, cwd, dirname(gitPath)];
  // A worktree is trusted as the repository that it belongs to is.
  const [, shared] = linkedGitFolders(gitPath);
  if (shared) names.push(dirname(resolver.resolve(shared).path));
  return names;
}

function unlessUnsupported(error: unknown): undefined {
  if (!(error instanceof CodexError && error.kind === "unsupported")) throw error;
}
