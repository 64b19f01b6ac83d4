// Anyone's text as safe rows of a given width.
import { visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { escapeCharacter, type Note, paint, printable } from "./terminal.ts";

function linesOf(text: string): string[] {
  return printable(text).replaceAll("\t", "    ").split("\n");
}

/** Prose needs some of these, but a person who approves a command must see all of it. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu;
const INDENT = /^ *(?:[$>›] )?/;
/** Up to the last gap between a table's columns, if there is one. */
export const TABLE_INDENT: RegExp = /^(?:.*\S {2,}(?=\S)| *(?:[<>] )?)/;

/** Wraps at words. Further rows hang under the end of `indent`: by default spaces, and a mark such as `$ `. */
export function wrap({ text, style }: Note, columns: number, indent: RegExp = INDENT): string[] {
  return linesOf(text).flatMap((line) => {
    const lead = indent.exec(line.slice(0, columns / 2))?.[0] ?? "";
    return wrapTextWithAnsi(line.slice(lead.length), columns - lead.length).map((row, index) =>
      paint((index === 0 ? lead : " ".repeat(lead.length)) + row, style),
    );
  });
}

/**
 * Every character, behind a gutter that marks a row as a new line or a continued one. So no run of
 * spaces can make the rest of a command look like a line of its own.
 */
export function quote({ text, style }: Note, columns: number): string[] {
  return linesOf(text.replace(INVISIBLE, escapeCharacter)).flatMap((line) =>
    cut(line, columns - 2).map(
      (row, index) => paint(index === 0 ? "│ " : "┆ ", "yellow") + paint(row, style),
    ),
  );
}

function cut(line: string, columns: number): string[] {
  const rows: string[] = [];
  let [row, used] = ["", 0];
  for (const character of line) {
    const width = visibleWidth(character);
    if (used + width > columns) {
      rows.push(row);
      [row, used] = ["", 0];
    }
    row += character;
    used += width;
  }
  return [...rows, row];
}
