import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "../../..");

export interface Library {
  /** The folder's name, which is also the name of the library's page. */
  name: string;
  description: string;
  /** The absolute path of the main entry. */
  entry: string;
}

/** The published libraries, in order of name. */
export function findLibraries(): Library[] {
  const libraries: Library[] = [];
  for (const path of globSync(join(ROOT, "packages/*/package.json")).sort()) {
    const manifest = JSON.parse(readFileSync(path, "utf8"));
    if (manifest.private) continue;
    const folder = dirname(path);
    const entry = join(folder, manifest.exports["."]);
    libraries.push({ name: basename(folder), description: manifest.description, entry });
  }
  return libraries;
}
