import { Editor, type TUI } from "@earendil-works/pi-tui";
import { paint } from "../terminal.ts";
import { EDITOR_THEME } from "./theme.ts";

/**
 * The editor with a prompt mark and no frame. A full row below the cursor would wrap when the window
 * shrinks, and xterm.js then moves the cursor, which leaves stale rows behind.
 */
export class MessageEditor extends Editor {
  constructor(screen: TUI) {
    super(screen, EDITOR_THEME, { paddingX: 2, autocompleteMaxVisible: 6 });
  }

  override render(columns: number): string[] {
    const [first = "", ...rest] = super
      .render(columns)
      .filter(Boolean)
      .map((row) => row.trimEnd());
    return [first.replace(/^ {2}/, paint("› ", "cyan")), ...rest];
  }

  protected override renderTopBorder(columns: number, hiddenLines: number): string {
    return hiddenLines > 0 ? super.renderTopBorder(columns, hiddenLines) : "";
  }

  protected override renderBottomBorder(columns: number, hiddenLines: number): string {
    return hiddenLines > 0 ? super.renderBottomBorder(columns, hiddenLines) : "";
  }
}
