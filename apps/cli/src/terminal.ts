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

/** Writes a line to stderr, where everything but the reply goes. */
export function note(text: string, style: Parameters<typeof styleText>[0] = "none"): void {
  process.stderr.write(`${styleText(style, printable(text), { stream: process.stderr })}\n`);
}

export function complain(message: string): void {
  note(`codex-harness: ${message.replace(/\s*\n\s*/g, " ")}`, "red");
}
