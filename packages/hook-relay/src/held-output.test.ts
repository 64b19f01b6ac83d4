import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { holdOutput, withoutHold } from "./held-output.ts";

test.each([
  "ls",
  "echo ‘a’ '\"’\"'",
  "echo 'a'\nb",
  "'; exit\n",
  holdOutput("ls"),
  "'".repeat(100_000),
])("a held command is given back whole (%#)", (command) => {
  expect(withoutHold(holdOutput(command))).toBe(command);
});

test("a look-alike that would run something else is not unwrapped", () => {
  const disguised = holdOutput("ls").replace("; echo 'The", "; rm -r .; echo 'The");
  expect(withoutHold(disguised)).toBe(disguised);
});

test("a shell that has no eval runs nothing, and says so with a failure", () => {
  const run = (prelude) =>
    spawnSync("bash", ["-c", prelude + holdOutput("echo ran; exit 3")], { encoding: "utf8" });
  expect(run("")).toMatchObject({ status: 3, stdout: "ran\n" });
  expect(run("enable -n eval; ")).toMatchObject({
    status: 126,
    stdout: expect.stringMatching(/^The command did not run/),
  });
});
