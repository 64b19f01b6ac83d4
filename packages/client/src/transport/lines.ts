/**
 * Returns a function that takes text in any pieces and hands on whole lines. It returns false once
 * a line has outgrown `maxLength`.
 *
 * Only `\n` ends a line: `node:readline` also breaks at U+2028, which Codex sends raw inside JSON.
 * Only new text is scanned, so a long line costs linear time.
 */
export function splitLines(
  onLine: (line: string) => void,
  maxLength: number,
): (text: string) => boolean {
  let partial = "";
  return (text) => {
    if (partial.length > maxLength) return false;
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
