// Works out what Codex's sandbox would let a command write under a profile.
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, matchesGlob, parse, resolve, sep } from "node:path";
import type { CodexSetup } from "../setup/read-setup.ts";
import type { LinkResolver } from "../files/links.ts";
import { type Entry, type FlatProfile, isDenial } from "../policy/profiles.ts";

/** Codex keeps these read-only in each writable root. */
const METADATA_FOLDERS = new Set([".git", ".codex", ".agents", ".aws"]);

export class WritablePaths {
  /** By real path. */
  readonly #entries: Map<string, Entry[]> = new Map();
  readonly #deniedGlobs: string[] = [];
  /** False if part of the profile is defined where we cannot read it, so that this is a guess. */
  readonly isKnown: boolean;

  constructor(
    { entries, workspaceRoots, isKnown }: FlatProfile,
    setup: Pick<CodexSetup, "cwd" | "tmpdir">,
    resolver: LinkResolver,
  ) {
    this.isKnown = isKnown;
    for (const entry of entries) {
      for (const base of basesOf(entry.key, workspaceRoots, setup)) {
        const path = resolver.resolve(join(base, entry.below ?? ".")).path;
        if (isDenial(entry) && /[*?[]/.test(path)) this.#deniedGlobs.push(path);
        this.add(path, entry);
      }
    }
  }

  add(path: string, entry: Entry): void {
    this.#entries.set(path, [...this.entriesAt(path), entry]);
  }

  remove(path: string): Entry[] {
    const entries = this.entriesAt(path);
    this.#entries.delete(path);
    return entries;
  }

  entriesAt(path: string): Entry[] {
    return this.#entries.get(path) ?? [];
  }

  /** The entry that is nearest to the real path decides. Of equals, a denial wins, and then a write. */
  has(path: string): boolean {
    for (let at = path, child = ""; at !== child; child = at, at = dirname(at)) {
      if (this.#deniedGlobs.some((glob) => matchesGlob(at, glob))) return false;
      const entries = this.entriesAt(at);
      if (entries.length === 0) continue;
      if (entries.some(isDenial) || METADATA_FOLDERS.has(basename(child))) return false;
      return entries.some(({ access }) => access === "write");
    }
    return false;
  }

  /** Whether the folder's own entry closes it, and no other opens anything inside it. */
  isClosed(folder: string): boolean {
    if (!this.#entries.has(folder) || this.has(folder)) return false;
    return !this.#entries.keys().some((path) => path.startsWith(folder + sep) && this.has(path));
  }
}

function basesOf(
  key: string,
  workspaceRoots: string[],
  { cwd, tmpdir }: Pick<CodexSetup, "cwd" | "tmpdir">,
): string[] {
  switch (key) {
    case ":root":
      return [parse(resolve(cwd)).root];
    case ":workspace_roots":
    case ":project_roots":
      return [resolve(cwd), ...workspaceRoots.map((root) => resolve(cwd, withHome(root)))];
    case ":slash_tmp":
      return process.platform === "win32" ? [] : ["/tmp"];
    case ":tmpdir":
      return tmpdir && isAbsolute(tmpdir) ? [tmpdir] : [];
    default:
      return key.startsWith(":") ? [] : [resolve(cwd, withHome(key))];
  }
}

function withHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}
