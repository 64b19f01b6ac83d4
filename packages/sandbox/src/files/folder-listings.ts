import { readdirSync } from "node:fs";
import { sep } from "node:path";
import { statsOf } from "./look-up.ts";

/** The coarsest clock of a common file system. Two changes within it may get the same time. */
const CLOCK_STEP_MS = 2_000;

interface Listing {
  inode: number;
  changedAt: number;
  folders: string[];
}

/**
 * Lists the folders in a folder, and reads it again only once it has changed: one with thousands of
 * files takes milliseconds to read. It goes by the `ctime`, which a command cannot set back.
 */
export class FolderListings {
  #earlier: Map<string, Listing> = new Map();
  #current: Map<string, Listing> = new Map();

  /** Forgets the folders that have not been listed since the last call. */
  prune(): void {
    this.#earlier = this.#current;
    this.#current = new Map();
  }

  foldersIn(parent: string): string[] {
    const now = Date.now();
    const stats = statsOf(parent);
    if (!stats) return [];
    let listing = this.#earlier.get(parent);
    if (listing?.inode !== stats.ino || listing.changedAt !== stats.ctimeMs) {
      const folders = readFolders(parent);
      if (!folders) return [];
      listing = { inode: stats.ino, changedAt: stats.ctimeMs, folders };
    }
    if (now - stats.ctimeMs > CLOCK_STEP_MS) this.#current.set(parent, listing);
    return listing.folders;
  }
}

/** Hidden folders come last, since in a home folder they are mostly caches. */
function readFolders(parent: string): string[] | undefined {
  const prefix = parent.endsWith(sep) ? parent : parent + sep;
  try {
    return readdirSync(parent, { withFileTypes: true })
      .filter((each) => each.isDirectory() && each.name !== ".git" && each.name !== "node_modules")
      .map(({ name }) => name)
      .sort((a, b) => Number(a[0] === ".") - Number(b[0] === ".") || (a < b ? -1 : 1))
      .map((name) => prefix + name);
  } catch {
    return undefined;
  }
}
