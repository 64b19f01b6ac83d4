import { styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];

/** A line or more for a person. The text may be anyone's. */
export interface Note {
  text: string;
  style?: Style | undefined;
}

/** Shows control and direction characters as escapes, so that text cannot drive the terminal. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escapeCharacter);
}

export function escapeCharacter(char: string): string {
  const hex = (char.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`;
}

let heldNotes: string[] | undefined;

/** Keeps notes off the screen until disposed, so that none can pass for part of an open prompt. */
export function holdNotes(): Disposable {
  const held: string[] = (heldNotes = []);
  return {
    [Symbol.dispose]() {
      heldNotes = undefined;
      process.stderr.write(held.join(""));
    },
  };
}

/** Text that is safe to show, in colour if stderr takes it. */
export function paint(text: string, style: Style = "none"): string {
  return text && styleText(style, printable(text), { stream: process.stderr });
}

/** Writes a line to stderr, where everything but the reply goes. */
export function note(text: string, style?: Style): void {
  const line = `${paint(text, style)}\n`;
  if (heldNotes) heldNotes.push(line);
  else process.stderr.write(line);
}

/** Node prints a warning as it is, and one about a failed hook can quote the model. */
export function showWarningsAsNotes(): void {
  // There is no listener if the user has turned warnings off.
  if (process.listenerCount("warning") === 0) return;
  process.removeAllListeners("warning");
  process.on("warning", ({ name, message }) => note(`${name}: ${message}`, "yellow"));
}

export function complain(message: string): void {
  note(`codex-harness: ${message.replace(/\s*\n\s*/g, " ")}`, "red");
}
