import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Files } from "./written-config.ts";

export interface Backup {
  /** The config and all that it includes, byte for byte. */
  files: Files;
  /** Whether the plugin was there before, so that undoing leaves it. */
  hadPlugin: boolean;
}

/** For files that hold the config's secrets. */
export function writePrivately(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, text, { mode: 0o600 });
}

export function saveBackup(path: string, backup: Backup): void {
  writePrivately(path, JSON.stringify(backup, null, 2));
}

export function loadBackup(path: string): Backup {
  return JSON.parse(readFileSync(path, "utf8"));
}

export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Leaves an unchanged file alone, since an included one may be read-only. */
export function restore(files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    if (readIfThere(path) !== text) writePrivately(path, text);
  }
}
