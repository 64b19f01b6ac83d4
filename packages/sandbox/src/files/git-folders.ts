import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { statsOf } from "./look-up.ts";

/** A file that holds one path is never longer. */
const MAX_POINTER_BYTES = 8192;

/**
 * Where a repository keeps its hooks and config if `gitPath` is a file, as in a worktree or a
 * submodule: its own folder, and then the one that it shares with other worktrees.
 */
export function linkedGitFolders(gitPath: string): string[] {
  const own = folderNamedIn(gitPath, "gitdir:");
  if (!own) return [];
  const shared = folderNamedIn(`${own}${sep}commondir`, "");
  return shared ? [own, shared] : [own];
}

/** The `.git` of the repository that `folder` is in, if any. */
export function nearestGitPath(folder: string): string | undefined {
  const gitPath = join(folder, ".git");
  if (existsSync(gitPath)) return gitPath;
  return dirname(folder) === folder ? undefined : nearestGitPath(dirname(folder));
}

/** The result is not normalised, because a `..` in it may follow a symbolic link. */
function folderNamedIn(file: string, prefix: string): string | undefined {
  // A command may have made the file, and reading a pipe would block for ever.
  const stats = statsOf(file);
  if (!stats?.isFile() || stats.size > MAX_POINTER_BYTES) return undefined;
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
  if (!text.startsWith(prefix)) return undefined;
  const named = text.slice(prefix.length).trim();
  const folder = isAbsolute(named) ? named : `${dirname(file)}${sep}${named}`;
  return existsSync(`${folder}${sep}HEAD`) ? folder : undefined;
}
