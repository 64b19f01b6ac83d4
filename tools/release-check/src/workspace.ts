import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "../../..");
export const TARBALLS: string = join(ROOT, "tarballs");

type Ranges = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  exports?: Record<string, unknown>;
  scripts?: Record<string, string>;
  dependencies?: Ranges;
  devDependencies?: Ranges;
  peerDependencies?: Ranges;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

export interface Package extends Manifest {
  /** From the root. */
  folder: string;
  /** The file's name. */
  tarball: string;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export const PUBLISHED: readonly Package[] = globSync("{apps,packages}/*/package.json", {
  cwd: ROOT,
})
  .map((path) => {
    const manifest = readManifest(join(ROOT, dirname(path)));
    const stem = manifest.name.replace("@", "").replace("/", "-");
    return { ...manifest, folder: dirname(path), tarball: `${stem}-${manifest.version}.tgz` };
  })
  .filter((manifest) => !manifest.private);

export const LIBRARIES: readonly Package[] = PUBLISHED.filter(({ exports }) => exports);

export function tarballOf(name: string, folder: string = TARBALLS): string {
  const found = PUBLISHED.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`The workspace publishes no ${name}.`);
  return join(folder, found.tarball);
}
