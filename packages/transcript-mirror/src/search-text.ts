/** Scripts that are written without spaces. SQLite would take a whole sentence for one word. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{Extended_Pictographic}]/gu;

/** Text as it is indexed and sought, with each such character a word of its own. */
export function searchable(text: string): string {
  return text.normalize("NFKC").replace(UNSPACED, " $& ");
}

/** The words, and the phrases in double quotes, of what a person typed. */
export function termsOf(query: string): string[] {
  return [...query.matchAll(/["“”]([^"“”]+)["“”]|[^\s"“”]+/g)].map(
    ([word, phrase]) => phrase ?? word,
  );
}

/** An FTS5 query for all the terms. Each is quoted, so nothing typed is an operator. */
export function matchOf(terms: string[]): string {
  return terms
    .filter((term) => /[\p{L}\p{N}\p{So}]/u.test(term))
    .map((term) => `"${searchable(term).replace(/["\0]/g, " ")}"`)
    .join(" ");
}
