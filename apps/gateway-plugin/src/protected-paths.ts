import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  resolveConfigPath,
  resolveRequiredHomeDir,
  resolveStateDir,
} from "openclaw/plugin-sdk/state-paths";
import type { Attempt } from "./sdk.ts";

/** The gateway's state, config and plugins. A workspace inside one of these stays writable. */
export function protectedPathsOf(
  config: Attempt["config"],
  workspace: string | undefined,
): string[] {
  const loaded = (config?.plugins?.load?.paths ?? []).map((path) =>
    resolve(path.trim().replace(/^~(?=$|[/\\])/, () => resolveRequiredHomeDir())),
  );
  const inWorkspace = workspace ? workspacePlugins(workspace) : [];
  return [resolve(resolveStateDir()), resolve(resolveConfigPath()), ...loaded, ...inWorkspace];
}

// The sandbox puts an empty file in place of a protected path that is missing, and a crash leaves it
// there. The gateway will not start if `.openclaw` is a file, so the folder is made.
function workspacePlugins(workspace: string): string[] {
  const folder = resolve(join(workspace, ".openclaw", "extensions"));
  try {
    mkdirSync(folder, { recursive: true });
    return [folder];
  } catch {
    // Where we cannot make it, a command cannot either.
    return [];
  }
}
