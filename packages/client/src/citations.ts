// OpenAI's models cite a source as U+E200, a word, U+E202 before each reference, and U+E201. Only
// OpenAI's own apps can show that, and Codex passes it on.

const OPEN = "\uE200";
/** A mark that the end of the text cuts off is removed too. Icon fonts also use U+E200, alone. */
const MARK = /\uE200\w+(?:\uE202[^\uE200\uE201\n]{0,2000}(?:\uE201|$)|\uE201)/g;
const UNFINISHED_MARK = /^\uE200(?:\w{1,40}(?:\uE202[^\uE200\uE201\n]{0,2000})?)?$/;

export function withoutCitations(text: string): string {
  return text.includes(OPEN) ? text.replace(MARK, "") : text;
}

export function mayHaveCitation(text: string): boolean {
  return text.includes(OPEN);
}

/** Splits streamed text into what can be shown now, and an end that may turn out to be a mark. */
export function splitAtOpenCitation(text: string): [shown: string, held: string] {
  const start = text.lastIndexOf(OPEN);
  const end = start >= 0 && UNFINISHED_MARK.test(text.slice(start)) ? start : text.length;
  return [withoutCitations(text.slice(0, end)), text.slice(end)];
}
