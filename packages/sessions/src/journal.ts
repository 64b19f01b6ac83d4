import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { onFile } from "@codex-harness/database";

/**
 * Notes on the work that a session has in flight, for whoever holds its lock. They outlast a crash of
 * the process, though perhaps not of the machine, and cost no wait for the disk.
 */
export interface Journal<Entry> {
  /** What was added since the last `clear`, oldest first. */
  read(): Entry[];
  add(entry: Entry): void;
  clear(): void;
}

export function journalAt<Entry>(path: string): Journal<Entry> {
  return {
    read: () =>
      onFile(path, () =>
        existsSync(path)
          ? readFileSync(path, "utf8")
              .split("\n")
              .flatMap(parse<Entry>)
          : [],
      ),
    add: (entry) =>
      onFile(path, () => appendFileSync(path, `\n${JSON.stringify(entry)}`, { mode: 0o600 })),
    clear: () => onFile(path, () => rmSync(path, { force: true })),
  };
}

function parse<Entry>(line: string): Entry[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return []; // The empty first line, or one that a crash cut short.
  }
}
