import { expect, test } from "vitest";
import { holdOutput, withoutHold } from "./held-output.ts";

test.each(["ls", "echo 'a'\nb", "'; exit\n", holdOutput("ls"), "'".repeat(100_000)])(
  "a held command is given back whole (%#)",
  (command) => {
    expect(withoutHold(holdOutput(command))).toBe(command);
  },
);

test("a look-alike that would run something else is not unwrapped", () => {
  const disguised = holdOutput("ls").replace("; exit\n", "; rm -r .; exit\n");
  expect(withoutHold(disguised)).toBe(disguised);
});
