import { dirname } from "node:path";
import type { Link, LinkResolver } from "../files/links.ts";
import { statsOf } from "../files/look-up.ts";
import type { Entry } from "../policy/profiles.ts";
import type { WritablePaths } from "./writable-paths.ts";

export interface Protection {
  /** What to add to the profile. With none, no command could change the paths anyway. */
  entries: Entry[];
  /** The paths that a command could change without those entries. */
  exposed: string[];
  /** The links on the way to them that a command can still replace. */
  links: Link[];
}

/** Makes `paths` read-only in `writable`. A writable root inside one of them stays writable. */
export function protectPaths(
  paths: readonly string[],
  writable: WritablePaths,
  resolver: LinkResolver,
): Protection {
  const protection: Protection = { entries: [], exposed: [], links: [] };

  function add(path: string, entry: Entry): void {
    writable.add(path, entry);
    protection.entries.push(entry);
  }

  // A command could rename a folder above the path, and make a new one in its place. An entry makes
  // a folder a mount point, which cannot be renamed.
  function pinAncestors(path: string): void {
    const folder = dirname(path);
    // Under a profile that we cannot read, a "write" entry might open a folder that it closes.
    if (folder === path || !writable.isKnown) return;
    const canBeRenamed = writable.entriesAt(folder).length === 0 && writable.has(folder);
    // While a command runs, an empty file stands in for the first missing folder of a protected path.
    if (canBeRenamed && statsOf(folder)?.isDirectory())
      add(folder, { key: folder, access: "write" });
    pinAncestors(folder);
  }

  // Folders come before what is in them, which then needs no entry.
  const resolved = paths.map((path) => resolver.resolve(path));
  resolved.sort((a, b) => a.path.length - b.path.length || (a.path < b.path ? -1 : 1));
  for (const { path } of resolved) {
    const before = protection.entries.length;
    if (writable.has(path)) {
      // Of two entries for one path the write would win, so that entry itself is changed.
      const own = writable.remove(path);
      for (const entry of own.length > 0 ? own : [{ key: path }])
        add(path, { ...entry, access: "read" });
    }
    pinAncestors(path);
    if (protection.entries.length > before) protection.exposed.push(path);
  }
  for (const link of resolved.flatMap(({ links }) => links)) {
    if (!writable.has(dirname(link.path))) continue;
    if (protection.links.some(({ path }) => path === link.path)) continue;
    protection.links.push(link);
    pinAncestors(link.path);
  }
  return protection;
}
