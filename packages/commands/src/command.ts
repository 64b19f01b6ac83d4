import type { Harness, Host, SessionRequest } from "@codex-harness/harness";

/** What every command runs with. */
export interface Context {
  harness: Harness;
  host: Host;
  /** The session that the command was given in, or is about. */
  request: SessionRequest;
  /** Where the command was given, for `diagnostics` to report. */
  channel?: string | undefined;
}

/** A command's outcome, twice: for programs, and as plain text for people. Failure is a rejection. */
export interface Report<Data = unknown> {
  data: Data;
  /** It holds users' and models' words as they are. Escape it for wherever it is shown. */
  text: string;
}

/** Rows as aligned columns. A cell is kept to one line. */
export function table(rows: (string | number | undefined)[][], whenEmpty: string): string {
  const cells = rows.map((row) => row.map((cell) => String(cell ?? "").replace(/\s+/g, " ")));
  const widths = cells.reduce<number[]>(
    (widest, row) => row.map((cell, column) => Math.max(cell.length, widest[column] ?? 0)),
    [],
  );
  return (
    cells
      .map((row) =>
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join("  ")
          .trimEnd(),
      )
      .join("\n") || whenEmpty
  );
}

export function clip(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

/** In local time, to the minute. */
export function localTime(time: number | undefined): string {
  return time ? new Date(time).toLocaleString("sv").slice(0, 16) : "";
}
