// A sandbox can protect the file that a symbolic link leads to, but not the link: Codex refuses to
// run any command if an entry crosses a link in a writable folder. So links are checked afterwards.
import { randomBytes } from "node:crypto";
import { lstatSync, readlinkSync, realpathSync, renameSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "@codex-harness/client";

export interface Link {
  /** Its folder is a real path. */
  path: string;
  target: string;
}

/** Linux gives up on a path after this many. */
const MOST_LINKS = 40;

/** The real path, which need not exist, and every link on the way to it. */
export function resolveLinks(path: string, links: Link[] = []): { path: string; links: Link[] } {
  const absolute = resolve(path);
  if (dirname(absolute) === absolute || isReal(absolute)) return { path: absolute, links };
  const folder = resolveLinks(dirname(absolute), links).path;
  const here = join(folder, basename(absolute));
  const target = targetOf(here);
  if (target === undefined || links.length >= MOST_LINKS) return { path: here, links };
  links.push({ path: here, target });
  return resolveLinks(resolve(folder, target), links);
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

function isReal(path: string): boolean {
  try {
    return realpathSync.native(path) === path;
  } catch {
    return false;
  }
}

function targetOf(path: string): string | undefined {
  try {
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
