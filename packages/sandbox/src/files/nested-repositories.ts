// Codex keeps only the working folder's own `.git` read-only. A hook or a config that is written to
// a repository below it runs outside any sandbox, the next time that the user runs git there.
import { existsSync, readdirSync } from "node:fs";
import { sep } from "node:path";
import type { FolderListings } from "./folder-listings.ts";

export const SEARCH_LIMITS = {
  /** How many folders below the working one a repository's `.git` is still protected. */
  depth: 3,
  /** Each protected repository adds to the prompt, and to the time that every command takes to start. */
  repositories: 30,
  /** The search runs before each turn. Past this many folders it stops, with a notice. */
  folders: 2_000,
} as const;

export interface NestedRepositories {
  /** Each one's `.git`, the shallowest first. */
  gitPaths: string[];
  /** False if a limit ended the search. */
  isComplete: boolean;
}

/** What the sandbox lets a command write. */
export interface WriteAccess {
  has(path: string): boolean;
  /** Whether nothing at or below the folder can be written. False if that is not known at a glance. */
  isClosed(folder: string): boolean;
}

/** The repositories that a command could change. It follows no links, and skips `node_modules`. */
export function findRepositories(
  cwd: string,
  writable: WriteAccess,
  listings: FolderListings,
): NestedRepositories {
  listings.prune();
  const gitPaths: string[] = [];
  let budget: number = SEARCH_LIMITS.folders;
  let level = [cwd];
  for (let depth = 1; depth <= SEARCH_LIMITS.depth; depth++) {
    const next: string[] = [];
    for (const parent of level) {
      for (const folder of listings.foldersIn(parent)) {
        if (budget-- === 0) return { gitPaths, isComplete: false };
        if (writable.isClosed(folder)) continue;
        next.push(folder);
        const gitPath = `${folder}${sep}.git`;
        if (!existsSync(gitPath) || isPlaceholder(gitPath) || !writable.has(folder)) continue;
        if (gitPaths.length === SEARCH_LIMITS.repositories) return { gitPaths, isComplete: false };
        gitPaths.push(gitPath);
      }
    }
    level = next;
  }
  return { gitPaths, isComplete: true };
}

/** While a sandboxed command runs, each writable root that has no `.git` is given an empty one. */
function isPlaceholder(gitPath: string): boolean {
  try {
    return readdirSync(gitPath).length === 0;
  } catch {
    return false;
  }
}
