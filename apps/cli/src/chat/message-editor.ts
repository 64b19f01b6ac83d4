import {
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  Editor,
  type TUI,
} from "@earendil-works/pi-tui";
import { paint, printable } from "../terminal.ts";
import { SLASH_COMMANDS } from "./conversation.ts";
import { EDITOR_THEME } from "./theme.ts";

/** Enter runs the command that is offered, and the library's fuzzy match offers /reset for /set. */
function isFarFetched(value: string, typed: string): boolean {
  const isCommand = typed.startsWith("/") && SLASH_COMMANDS.some(({ name }) => name === value);
  return isCommand && !`/${value}`.startsWith(typed.toLowerCase());
}

class Completer extends CombinedAutocompleteProvider {
  override async getSuggestions(
    ...request: Parameters<CombinedAutocompleteProvider["getSuggestions"]>
  ): Promise<AutocompleteSuggestions | null> {
    const found = await super.getSuggestions(...request);
    // The library draws a file's name as it is, and the model can name files.
    const items = found?.items.filter(
      ({ value }) =>
        !isFarFetched(value, found.prefix) && printable(value) === value && !/[\n\t]/.test(value),
    );
    return found && items?.length ? { ...found, items } : null;
  }

  /** The menu can lag behind fast typing. */
  override applyCompletion(
    ...request: Parameters<CombinedAutocompleteProvider["applyCompletion"]>
  ): ReturnType<CombinedAutocompleteProvider["applyCompletion"]> {
    const [lines, cursorLine, cursorCol, { value }, typed] = request;
    return isFarFetched(value, typed)
      ? { lines, cursorLine, cursorCol }
      : super.applyCompletion(...request);
  }
}

/**
 * The editor with a prompt mark and no frame. A full row below the cursor would wrap when the window
 * shrinks, and xterm.js then moves the cursor, which leaves stale rows behind.
 */
export class MessageEditor extends Editor {
  constructor(screen: TUI, cwd: string) {
    super(screen, EDITOR_THEME, { paddingX: 2, autocompleteMaxVisible: 6 });
    const commands = SLASH_COMMANDS.map(({ name, summary }) => ({ name, description: summary }));
    this.setAutocompleteProvider(new Completer(commands, cwd));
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
