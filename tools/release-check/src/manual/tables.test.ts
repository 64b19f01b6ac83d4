import { expect, test } from "vitest";
import { PAGES, readPage, tokensOf } from "./markdown.ts";

const MOST_WORDS = 16;
const NOT_HAND_WRITTEN_FOR_USERS = /^docs\/(reference\/|architecture|contributing|codex-behaviour)/;

function longCells(text) {
  return tokensOf(text)
    .filter(({ type }) => type === "table")
    .flatMap(({ rows }) => rows.flat().map((cell) => cell.text))
    .filter((cell) => cell.split(" ").length > MOST_WORDS);
}

test("no table cell of a user's page holds a paragraph", () => {
  const pages = PAGES.filter((page) => /^(README|docs\/)/.test(page)).filter(
    (page) => !NOT_HAND_WRITTEN_FOR_USERS.test(page),
  );
  expect(pages).toContain("docs/guides/embed.md");
  expect(pages.flatMap((page) => longCells(readPage(page)))).toEqual([]);
});

test("a cell with a paragraph is found", () => {
  const paragraph = "This goes on. ".repeat(6).trim();
  expect(longCells(`|a|b|\n|-|-|\n|short|${paragraph}|`)).toEqual([paragraph]);
});
