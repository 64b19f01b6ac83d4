import { expect, test } from "vitest";
import { markdownRows, StreamedMarkdown } from "./streamed-markdown.ts";

const TEXT = [
  "# Title",
  "Some *words*\nthat go on.",
  "1. one\n\n2. two\n   - nested\n\n10. three",
  "```js\na\n\n\nb\n```",
  "| a | b |\n|---|---|\n| 1 | 2 |",
  "Underlined\n---",
  "[1]: https://example.com",
  "> quoted\n\nThe end",
].join("\n\n");

test.each([1, 3, 7, 50])("a message in pieces of %i reads as it does whole", (size) => {
  const message = new StreamedMarkdown();
  const early = TEXT.replaceAll("\n", "\r\n")
    .match(new RegExp(`[^]{1,${size}}`, "g"))
    .flatMap((delta) => (message.append(delta), message.takeFinished(40)));
  expect(early).toContain("[1]: https://example.com");
  expect([...early, ...message.takeAll(40)]).toEqual(markdownRows(TEXT, 40));
});

test("text that is nested too deep to parse is still shown", () => {
  expect(markdownRows(`${">".repeat(20_000)} deep`, 80).join("")).toContain("deep");
});
