import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { ROOT } from "../workspace.ts";

/** Every page, by its path from the root. */
export const PAGES: readonly string[] = globSync(
  ["*.md", "{.changeset,docs}/**/*.md", "{apps,packages,tools}/*/*.md"],
  { cwd: ROOT },
).sort();

export const GUIDES: readonly string[] = PAGES.filter((page) => page.startsWith("docs/guides/"));

/** All of a page's tokens, nested ones too, in reading order. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token));
  return tokens;
}

export function readPage(page: string): string {
  return readFileSync(join(ROOT, page), "utf8");
}

/**
 * The programs on a page. Each is made of `ts` and `js` blocks that begin with `import` or `export`,
 * and any other block is a fragment. A block that imports a name again starts a new program.
 */
export function examplesOf(page: string): string[] {
  const blocks: string[] = tokensOf(readPage(page))
    .flatMap((token) => (token.type === "code" && /^[tj]s$/.test(token.lang) ? [token.text] : []))
    .filter((code) => /^(import|export) /.test(code));
  const programs: string[] = [];
  for (const block of blocks) {
    const last = programs.at(-1);
    const importsAgain = block.match(/^import \{ \w+/gm)?.some((start) => last?.includes(start));
    programs.push(last === undefined || importsAgain ? block : `${programs.pop()}\n${block}`);
  }
  return programs;
}

/** The files that a guide tells its reader to save: the blocks that have a `title="NAME"`. */
export function filesOf(page: string): Record<string, string> {
  const files: Record<string, string> = {};
  for (const token of tokensOf(readPage(page))) {
    if (token.type !== "code") continue;
    const name = / title="(.+)"$/.exec(token.lang)?.[1];
    if (name) files[name] = `${token.text}\n`;
  }
  return files;
}
