import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitAtOpenCitation, withoutCitations } from "./citations.ts";

const MARK = "\uE200cite\uE202turn0search0\uE202turn1view2\uE201";

test.each([
  [`One.${MARK} Two.${MARK}`, "One. Two."],
  ["A file\uE200filecite\uE202turn0file0\uE202L1-L9\uE201.", "A file."],
  ["Cut off\uE200cite\uE202turn0", "Cut off"],
  ["The icons \uE200 and \uE201 stay", "The icons \uE200 and \uE201 stay"],
])("%j is shown as %j", (text, shown) => expect(withoutCitations(text)).toBe(shown));

test("however a text is split into deltas, they add up to the cleaned whole", () => {
  const parts = fc.array(fc.constantFrom(MARK, "word", " ", "\n", "\uE200 ", "\uE201"));
  const property = fc.property(parts, fc.integer({ min: 1, max: 9 }), (pieces, size) => {
    const text = pieces.join("");
    let [shown, held] = ["", ""];
    for (let at = 0; at < text.length; at += size) {
      const [more, rest] = splitAtOpenCitation(held + text.slice(at, at + size));
      [shown, held] = [shown + more, rest];
    }
    expect(shown + withoutCitations(held)).toBe(withoutCitations(text));
  });
  return fc.assert(property, { seed: 1, numRuns: 500 });
});
