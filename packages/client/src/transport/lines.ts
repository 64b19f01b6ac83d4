import { StringDecoder } from "node:string_decoder";

/**
 * Returns a function that takes UTF-8 in any pieces and hands on whole lines. It returns false once
 * a line has outgrown `maxLength`.
 *
 * Only `\n` ends a line: `node:readline` also breaks at U+2028, which Codex sends raw inside JSON.
 * Only new text is scanned, so a long line costs linear time.
 */
export function readLines(
  onLine: (line: string) => void,
  maxLength: number,
): (bytes: Uint8Array) => boolean {
  const decoder = new StringDecoder();
  let partial = "";
  return (bytes) => {
    if (partial.length > maxLength) return false;
    const text = decoder.write(bytes);
    let start = 0;
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
      onLine(partial + text.slice(start, end));
      partial = "";
      start = end + 1;
    }
    partial += text.slice(start);
    return partial.length <= maxLength;
  };
}
