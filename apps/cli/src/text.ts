// The one way in which bytes, from a file or from stdin, become text.
import { CodexError } from "@codex-harness/client";

export const MEBIBYTE: number = 1024 * 1024;
/** Far more than any model's context holds, and little enough to keep in memory. */
export const LARGEST_TEXT_BYTES: number = 16 * MEBIBYTE;

/** Bytes as text, less any byte order mark. Other encodings are refused, never guessed. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const refusal = (cause?: unknown): CodexError =>
    new CodexError("invalid", `${source} is not UTF-8 text. Save it as UTF-8.`, { cause });
  // No text has a zero byte, but UTF-16 without a mark does, and is otherwise valid UTF-8.
  if (bytes.includes(0)) throw refusal();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // Where line ends are mixed, as in a diff of a CRLF file, the difference is content.
    return /(?<!\r)\n/.test(text) ? text : text.replaceAll("\r\n", "\n");
  } catch (cause) {
    throw refusal(cause);
  }
}

export function tooLarge(source: string, limit: number): CodexError {
  return new CodexError(
    "invalid",
    `${source} is too large: the limit is ${limit / MEBIBYTE} MiB. Give a smaller one, or let the model read it as a file.`,
  );
}
