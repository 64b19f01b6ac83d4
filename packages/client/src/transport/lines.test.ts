import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitLines } from "./lines.ts";

test("any split of any text gives the same lines", () => {
  const piece = fc.string({ unit: fc.constantFrom("a", "\n", "\r", "\u2028", "😀") });
  const property = fc.property(fc.array(piece), (pieces) => {
    const lines = [];
    pieces.forEach(splitLines((line) => lines.push(line), Infinity));
    expect(lines).toEqual(pieces.join("").split("\n").slice(0, -1));
  });
  return fc.assert(property, { seed: 1 });
});

test("a line past the limit is refused, and nothing after it is read", () => {
  const lines = [];
  const feed = splitLines((line) => lines.push(line), 4);
  expect(["ab\ncd", "ef", "g", "\nh\n"].map(feed)).toEqual([true, true, false, false]);
  expect(lines).toEqual(["ab"]);
});
