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
  const inWorkspace = workspace ? [resolve(join(workspace, ".openclaw", "extensions"))] : [];
  return [resolve(resolveStateDir()), resolve(resolveConfigPath()), ...loaded, ...inWorkspace];
}
