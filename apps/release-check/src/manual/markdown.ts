import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { ROOT } from "../workspace.ts";

/** Every page, by its path from the root. */
export const PAGES: readonly string[] = globSync(
  ["*.md", "{.changeset,docs}/**/*.md", "{apps,packages}/*/*.md"],
  { cwd: ROOT },
).sort();

/** All of a page's tokens, nested ones too, in reading order. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

export function readPage(page: string): string {
  return readFileSync(join(ROOT, page), "utf8");
}

/** The programs on a page: its `ts` and `js` blocks that begin with `import` or `export`. Any other block is a fragment. */
export function examplesOf(page: string): string[] {
  return tokensOf(readPage(page))
    .flatMap((token) => (token.type === "code" && /^[tj]s$/.test(token.lang) ? [token.text] : []))
    .filter((code) => /^(import|export) /.test(code));
}
