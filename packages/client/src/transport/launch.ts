import {
  type ChildProcessWithoutNullStreams,
  spawn,
  type SpawnOptionsWithoutStdio,
} from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, extname, join, resolve } from "node:path";
import { findCodex } from "../find-codex.ts";

export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

export type Launcher = (options?: SpawnOptionsWithoutStdio) => ChildProcessWithoutNullStreams;

/**
 * Finds a program, and resolves with a function that starts it. On Windows npm installs a `.cmd`
 * shim, which `spawn` cannot run. For Codex the executable behind the shim is run, and any other
 * shim goes through `cmd.exe`.
 */
export async function launcherOf({ command, args, env }: Launch): Promise<Launcher> {
  const program = process.platform === "win32" ? findOnWindows(command, env) : undefined;
  const isShim = program !== undefined && /\.(cmd|bat)$/i.test(program);
  // Loaded on demand, since it adds to the client's import time and only a shim needs it.
  const start = isShim ? ((await import("cross-spawn")).default as typeof spawn) : spawn;
  return (options) => start(program ?? command, args, { env, ...options });
}

/** Unlike a shell, this never looks in the working folder, which may be a repository that nobody has vetted. */
function findOnWindows(command: string, env: NodeJS.ProcessEnv): string | undefined {
  const path = Object.entries(env).findLast(([name]) => name.toUpperCase() === "PATH")?.[1] ?? "";
  const folders = /[\\/]/.test(command) ? [""] : path.split(delimiter).filter(Boolean);
  const endings = extname(command) ? [""] : [".exe", ".cmd", ".bat"];
  const found = folders
    .flatMap((folder) => endings.map((ending) => resolve(folder, command + ending)))
    .find((file) => existsSync(file));
  if (!found || !/codex\.cmd$/i.test(found)) return found;
  return findCodex(join(dirname(found), "package.json")) ?? found;
}
