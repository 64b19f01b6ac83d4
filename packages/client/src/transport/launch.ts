import { existsSync } from "node:fs";
import { delimiter, dirname, extname, join, resolve } from "node:path";
import { findCodex } from "../find-codex.ts";

export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/**
 * What to spawn for a command. On Windows npm installs `codex.cmd`, which a shell finds and `spawn`
 * does not, so the native executable behind it is run, or failing that the shim through `cmd.exe`.
 */
export function resolveLaunch(
  launch: Launch,
  platform: NodeJS.Platform = process.platform,
): Launch & { verbatim?: true } {
  if (platform !== "win32") return launch;
  const found = findOnWindows(launch);
  if (!found || !/\.(cmd|bat)$/i.test(found))
    return { ...launch, command: found ?? launch.command };
  const native = /codex\.cmd$/i.test(found) && findCodex(join(dirname(found), "package.json"));
  if (native) return { ...launch, command: native };
  // A shim passes its arguments through `cmd.exe` a second time.
  const words = launch.args.map((arg) => escapeForCmd(escapeForCmd(quote(arg))));
  const line = [escapeForCmd(found), ...words].join(" ");
  const shell = variable(launch.env, "COMSPEC") ?? "cmd.exe";
  return { ...launch, command: shell, args: ["/d", "/s", "/c", `"${line}"`], verbatim: true };
}

// Never the working folder, which may be a repository that nobody has vetted.
function findOnWindows({ command, env }: Launch): string | undefined {
  const folders = /[\\/]/.test(command)
    ? [""]
    : (variable(env, "PATH") ?? "").split(delimiter).filter(Boolean);
  const endings = extname(command) ? [""] : [".exe", ".cmd", ".bat"];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(folder, command + ending)))
    .find((path) => existsSync(path));
}

function variable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1];
}

function quote(arg: string): string {
  return `"${arg.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, "$1$1")}"`;
}

function escapeForCmd(text: string): string {
  return text.replace(/[()%!^"<>&|;, ]/g, "^$&");
}
