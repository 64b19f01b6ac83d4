import { expect, test } from "vitest";
import { parseThreadPage, parseThreadQuery } from "./index.ts";

const thread = { id: "a", title: "t", cwd: "/", modelProvider: "p", createdAt: 1, updatedAt: 2 };

test("another machine's page keeps only metadata, and what is new to us reads as unknown", () => {
  const sent = { threads: [{ ...thread, status: "paused", source: "watch", turns: ["secret"] }] };
  expect(parseThreadPage(sent)).toEqual({
    threads: [{ ...thread, status: "unknown", source: "unknown" }],
  });
});

test("a page or a query of the wrong shape or size is refused", () => {
  expect(() => parseThreadPage({ threads: [{ ...thread, id: 7 }] })).toThrow("threads[0].id");
  expect(() => parseThreadPage({ threads: Array(101).fill(thread) })).toThrow(
    "not a page of threads",
  );
  expect(() => parseThreadQuery({ search: ["a"] })).toThrow("not a query. search");
});
