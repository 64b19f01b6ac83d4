import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The text of each page, by its path from the reference's folder. */
export type Pages = Map<string, string>;

export function readPages(folder: string): Pages {
  const paths = globSync("**/*.md", { cwd: folder });
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

export function writePages(folder: string, pages: Pages): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of pages) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** The paths of the pages that `writePages` would add, change or remove. */
export function stalePages(folder: string, pages: Pages): string[] {
  const onDisk = readPages(folder);
  const paths = new Set([...pages.keys(), ...onDisk.keys()]);
  return [...paths].filter((path) => pages.get(path) !== onDisk.get(path)).sort();
}
