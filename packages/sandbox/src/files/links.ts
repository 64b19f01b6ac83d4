// A sandbox can protect the file that a symbolic link leads to, but not the link: Codex refuses to
// run any command if an entry crosses a link in a writable folder. So links are checked afterwards.
import { randomBytes } from "node:crypto";
import { lstatSync, readlinkSync, renameSync, symlinkSync } from "node:fs";
import { dirname, parse, resolve, sep } from "node:path";
import { messageOf } from "@codex-harness/client";

export interface Link {
  /** Its folder is a real path. */
  path: string;
  target: string;
}

/** Linux gives up on a path after this many. */
const MOST_LINKS = 40;

const SEPARATOR = sep === "/" ? "/" : /[\\/]/;

/** Follows symbolic links, and looks at each path only once. Make a new one to see later changes. */
export class LinkResolver {
  readonly #targets: Map<string, string | undefined> = new Map();

  /** The real path, which need not exist, and every link on the way to it. */
  resolve(path: string): { path: string; links: Link[] } {
    const links: Link[] = [];
    return { path: this.#follow(process.cwd(), path, links), links };
  }

  /** It goes name by name, as the system does: a `..` after a link leaves the link's target. */
  #follow(from: string, path: string, links: Link[]): string {
    const { root } = parse(path);
    let real = root ? resolve(root) : from;
    for (const name of path.slice(root.length).split(SEPARATOR)) {
      if (name === "..") real = dirname(real);
      if (name === "" || name === "." || name === "..") continue;
      const next = real.endsWith(sep) ? real + name : real + sep + name;
      const target = links.length < MOST_LINKS ? this.#targetOf(next) : undefined;
      if (target === undefined) {
        real = next;
      } else {
        links.push({ path: next, target });
        real = this.#follow(real, target, links);
      }
    }
    return real;
  }

  #targetOf(path: string): string | undefined {
    if (!this.#targets.has(path)) this.#targets.set(path, targetOf(path));
    return this.#targets.get(path);
  }
}

/** Those of `links` that are still links, each with its present target. */
export function linksAsTheyAre(links: readonly Link[]): Link[] {
  return links.flatMap(({ path }) => {
    const target = targetOf(path);
    return target === undefined ? [] : { path, target };
  });
}

/** Puts back each link that has changed, keeps what took its place, and returns notices for the user. */
export function restoreLinks(links: readonly Link[]): string[] {
  return links
    .filter(({ path, target }) => targetOf(path) !== target)
    .map(({ path, target }) => {
      const changed = `The link ${path}, which governs this session, was changed during the turn`;
      try {
        const aside = `${path}.replaced-${randomBytes(4).toString("hex")}`;
        const wasReplaced = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
        if (wasReplaced) renameSync(path, aside);
        symlinkSync(target, path);
        return `${changed}, and has been put back.${wasReplaced ? ` What took its place is now ${aside}.` : ""}`;
      } catch (error) {
        return `${changed}, and could not be put back: ${messageOf(error)}. Point it at ${target} before you run another turn.`;
      }
    });
}

function targetOf(path: string): string | undefined {
  try {
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
