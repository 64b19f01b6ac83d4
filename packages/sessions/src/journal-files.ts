// A journal is a file of JSON lines, and not a table. Adding to it then needs no lock on the
// database, and clearing it leaves no copy of a turn's tool calls in SQLite's own log.
import { hash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onFile } from "@codex-harness/database";

export function journalPath(folder: string, session: string): string {
  return join(folder, hash("sha256", session));
}

export function readJournal(path: string): unknown[] {
  return onFile(path, () =>
    existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(parseLine) : [],
  );
}

/** The line break comes first, so that an entry never joins a line that a crash cut short. */
export function addToJournal(path: string, entry: unknown): void {
  onFile(path, () => appendFileSync(path, `\n${JSON.stringify(entry)}`, { mode: 0o600 }));
}

export function clearJournal(path: string): void {
  onFile(path, () => rmSync(path, { force: true }));
}

function parseLine(line: string): unknown[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return []; // This is the empty first line, or one that a crash cut short.
  }
}
