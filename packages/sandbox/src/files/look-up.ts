// These run before every turn, mostly on paths that do not exist. Node takes ten times as long to
// throw an error as to ask the system, so each asks in a way that does not throw for a missing path.
import { existsSync, readdirSync, type Stats, statSync } from "node:fs";

/** Nothing for a folder that is missing or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

/** Nothing for a path that is missing or cannot be reached. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
