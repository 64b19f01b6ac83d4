import { Markdown, Marked } from "@earendil-works/pi-tui";
import { wrap } from "../layout.ts";
import { printable } from "../terminal.ts";
import { MARKDOWN_THEME } from "./theme.ts";

/** A longer block is shown as plain text: parsing can take more than linear time. */
const LONGEST_BLOCK = 50_000;
/** Of a long block that is still growing, only this much of its end is drawn. */
const PREVIEW_LENGTH = 4000;

const marked = new Marked();

/** A message as it streams. Every block but the last is final, and is handed over once. */
export class StreamedMarkdown {
  #rest: string = "";

  append(delta: string): void {
    this.#rest += delta;
  }

  /** The rows of the blocks that have become final. */
  takeFinished(columns: number): string[] {
    // A carriage return at the very end may be half of a line end.
    const text = printable(this.#rest.replace(/\r$/, ""));
    const blocks = blocksOf(text);
    if (blocks.length < 2) return [];
    // A list may go on after a blank line, as soon as "2" turns out to be "2. ".
    const growing = blocks.splice(blocks.at(-1)?.includes("\n") ? -1 : -2);
    this.#rest = growing.join("") + (this.#rest.endsWith("\r") ? "\r" : "");
    return blocks.flatMap((block) => rowsOf(block, columns));
  }

  preview(columns: number): string[] {
    if (this.#rest.length > PREVIEW_LENGTH)
      return wrap({ text: this.#rest.slice(-PREVIEW_LENGTH) }, columns);
    return markdownRows(this.#rest, columns);
  }

  takeAll(columns: number): string[] {
    const rows = markdownRows(this.#rest, columns);
    this.#rest = "";
    return rows;
  }
}

/** Each block comes after a blank row. */
export function markdownRows(text: string, columns: number): string[] {
  return blocksOf(printable(text)).flatMap((block) => rowsOf(block, columns));
}

/** The source of each top-level block, with the blank lines after it. */
function blocksOf(text: string): string[] {
  const blocks: string[] = [];
  try {
    for (const { type, raw } of text.length > LONGEST_BLOCK ? [] : marked.lexer(text))
      blocks.push(type === "space" ? (blocks.pop() ?? "") + raw : raw);
  } catch {
    // Nested too deep to parse.
  }
  return blocks.join("") === text ? blocks : [text];
}

function rowsOf(block: string, columns: number): string[] {
  if (!block.trim()) return [];
  const plain = (): string[] => wrap({ text: block.trimEnd() }, columns);
  try {
    if (block.length > LONGEST_BLOCK) return ["", ...plain()];
    const rows = new Markdown(block.trimEnd(), 0, 0, MARKDOWN_THEME, undefined, {
      renderLatex: false,
    })
      .render(columns)
      .map((row) => row.trimEnd());
    // A comment or a link's definition renders as nothing.
    return ["", ...(rows.some(Boolean) ? rows : plain())];
  } catch {
    return ["", ...plain()];
  }
}
