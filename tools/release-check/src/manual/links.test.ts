import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { ROOT } from "../workspace.ts";
import { PAGES, readPage, tokensOf } from "./markdown.ts";

const plainText = ({ tokens, text }) => tokens?.map(plainText).join("") ?? text;

function readAnchors(page) {
  const slugger = new Slugger();
  return tokensOf(readPage(page))
    .filter(({ type }) => type === "heading")
    .map((heading) => slugger.slug(plainText(heading)));
}

// The reference has thousands of links into a few long pages.
const anchors = new Map();
function anchorsOf(page) {
  if (!anchors.has(page)) anchors.set(page, readAnchors(page));
  return anchors.get(page);
}

function resolves(page, href) {
  const [path, anchor] = href.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (target.startsWith("..") || !existsSync(join(ROOT, target))) return false;
  if (anchor === undefined) return true;
  const isFolder = statSync(join(ROOT, target)).isDirectory();
  return anchorsOf(isFolder ? join(target, "README.md") : target).includes(anchor);
}

const brokenLinks = (page, text = readPage(page)) =>
  tokensOf(text)
    .filter(({ type, href }) => ["link", "image"].includes(type) && !URL.canParse(href))
    .filter(({ href }) => !resolves(page, href))
    .map(({ href }) => `${page}: ${href}`);

test("every relative link and anchor in the manual resolves", () => {
  expect(PAGES).toEqual(expect.arrayContaining(["README.md", "packages/client/README.md"]));
  expect(PAGES.flatMap((page) => brokenLinks(page))).toEqual([]);
});

test("a missing file, picture or anchor is found, even in a table", () => {
  const text =
    "[a](gone.md) ![b](gone.png) [c](apps/cli#codex-harness)\n\n|x|\n|-|\n|[d](apps/cli#gone)|";
  expect(brokenLinks("README.md", text)).toEqual(
    ["gone.md", "gone.png", "apps/cli#gone"].map((href) => `README.md: ${href}`),
  );
});
