import { runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { eventsOf, realCodex } from "../test/rig.ts";
import { shellScriptOf } from "./shell-script.ts";

test("a command is reported as the model wrote it, however Codex quotes it", async () => {
  const scripts = [
    "true",
    `echo 'a' "b" \\$c \`true\` ^!é`,
    "echo 'one\ntwo' | cat # it's \\ \"",
    "echo a\\\nb",
  ];
  const { start } = await realCodex({
    script: [...scripts.map((script) => runs(script)), says("Done")],
  });
  const events = await eventsOf((await start()).run("Go"), "tool");
  expect(events.filter(({ phase }) => phase === "start").map(({ input }) => input.command)).toEqual(
    scripts,
  );
});

test.each(["/tmp/bash -c ls", "/bin/bash -c ls extra", "/bin/bash -c 'unclosed"])(
  "%s stays whole",
  (command) => {
    expect(shellScriptOf(command)).toBe(command);
  },
);
