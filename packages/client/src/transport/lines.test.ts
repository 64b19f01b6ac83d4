import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readLines } from "./lines.ts";

test("any split of any bytes gives the same lines", () => {
  const text = fc
    .constantFrom("a", "\n", "\r", "\u2028", "é", "😀")
    .map((each) => Buffer.from(each));
  const bytes = fc.array(fc.oneof(text, fc.uint8Array({ maxLength: 4 })), { maxLength: 60 });
  const property = fc.property(bytes, fc.array(fc.nat(6)), (parts, sizes) => {
    const whole = Buffer.concat(parts);
    const lines = [];
    const feed = readLines((line) => lines.push(line), Infinity);
    let start = 0;
    for (const size of [...sizes, whole.length]) feed(whole.subarray(start, (start += size)));
    expect(lines).toEqual(whole.toString().split("\n").slice(0, -1));
  });
  return fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a line past the limit is refused, and nothing after it is read", () => {
  const lines = [];
  const feed = readLines((line) => lines.push(line), 4);
  const accepted = ["ab\ncd", "ef", "g", "\nh\n"].map((text) => feed(Buffer.from(text)));
  expect(accepted).toEqual([true, true, false, false]);
  expect(lines).toEqual(["ab"]);
});
