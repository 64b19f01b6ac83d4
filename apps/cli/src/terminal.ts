import { styleText } from "node:util";

/** Shows control and direction characters as escapes, so that text cannot drive the terminal. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escapeCharacter);
}

export function escapeCharacter(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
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

/** Writes a line to stderr, where everything but the reply goes. */
export function note(text: string, style: Parameters<typeof styleText>[0] = "none"): void {
  const line = `${styleText(style, printable(text), { stream: process.stderr })}\n`;
  if (heldNotes) heldNotes.push(line);
  else process.stderr.write(line);
}

export function complain(message: string): void {
  note(`codex-harness: ${message.replace(/\s*\n\s*/g, " ")}`, "red");
}
