import {
  ProcessTerminal,
  TuiMainScreen,
  truncateToWidth,
  visibleWidth,
} from "@earendil-works/pi-tui";

const BEGIN_FRAME = "\x1b[?2026h";
const END_FRAME = "\x1b[?2026l";
const RESET = "\x1b[0m";

/**
 * Rows that are printed once and left to the terminal's scrollback, above a live part that is redrawn.
 * The library's own renderer keeps every row, and wipes the user's scrollback to repaint them.
 */
export class Screen extends TuiMainScreen {
  #unprinted: string[] = [];
  #held: string[] | undefined;
  #endsBlank: boolean = true;
  /** The widths of the live rows above the cursor, and its column. */
  #drawn: { above: number[]; column: number } = { above: [], column: 0 };

  constructor() {
    super(new ProcessTerminal(), true);
  }

  /** Whether the last row printed is empty. */
  get endsBlank(): boolean {
    return this.#endsBlank;
  }

  print(rows: readonly string[]): void {
    // A block's margin merges with the one before. Empty rows inside it, as in code, are kept.
    for (const row of this.#endsBlank && rows[0] === "" ? rows.slice(1) : rows) {
      (this.#held ?? this.#unprinted).push(row);
      this.#endsBlank = row === "";
    }
    this.requestRender();
  }

  /** Keeps back what is printed, so that none of it can pass for part of an open prompt. */
  hold(): { release(first: string[]): void } {
    const held: string[] = (this.#held = []);
    return {
      release: (first) => {
        this.#held = undefined;
        this.print([...first, ...held]);
      },
    };
  }

  protected override doRender(): void {
    if (this.stopped) return;
    const { columns, rows } = this.terminal;
    const live = this.resolveFakeCursors(this.render(columns).slice(-rows));
    const cursor = this.extractCursorPosition(live, rows);
    const { row, col } = cursor ?? { row: live.length - 1, col: 0 };
    const fitted = live.map((line) => truncateToWidth(line, columns, ""));
    const moveToCursor = `${up(live.length - 1 - row)}\x1b[${col + 1}G\x1b[?25${cursor ? "h" : "l"}`;
    this.terminal.write(
      BEGIN_FRAME +
        this.#replaceLivePart() +
        fitted.join(`${RESET}\r\n`) +
        RESET +
        moveToCursor +
        END_FRAME,
    );
    this.#drawn = { above: fitted.slice(0, row).map(visibleWidth), column: col };
  }

  protected override beforeTerminalStop(): void {
    this.terminal.write(this.#replaceLivePart());
    this.#drawn = { above: [], column: 0 };
  }

  /** Erases the live part, which the terminal has wrapped anew if it shrank, and prints what is due. */
  #replaceLivePart(): string {
    const { columns } = this.terminal;
    const height = this.#drawn.above.reduce(
      (sum, width) => sum + Math.max(1, Math.ceil(width / columns)),
      Math.floor(this.#drawn.column / columns),
    );
    const due = this.#unprinted.splice(0).map((row) => `${row}${RESET}\r\n`);
    return `${up(height)}\r\x1b[J${due.join("")}`;
  }
}

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : "";
}
