import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { calls, judges, runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig } from "../test/rig.ts";

const POLICY = `
  import { appendFile } from "node:fs/promises";
  import { setTimeout } from "node:timers/promises";
  export default { hooks: {
    before_tool_call: ({ params }) => (params.command.includes("deploy") ? { block: true, blockReason: "not from here" } : undefined),
    redact_tool_result: ({ text }) => ({ text: text.replace("heron", "***") }),
    before_agent_finalize: ({ stopHookActive }) => (stopHookActive ? undefined : { action: "revise", reason: "Again" }),
    after_tool_call: async ({ params }) => { await setTimeout(500); await appendFile("audit", params.command); },
  } };`;

test("a plugin's hooks block, redact and revise, and a slow observer finishes before the exit", async () => {
  const rig = await cliRig({
    files: { word: "heron" },
    script: [runs("touch deploy"), runs("cat word"), says("Draft"), says("Final")],
  });
  expect(await rig.cli(["run", "Go", "--plugin", rig.file("policy.mjs", POLICY)])).toEqual({
    stdout: "Final\n",
    stderr: "Blocked: $ touch deploy (not from here)\n",
    code: 0,
  });
  // In code mode, a replaced result reaches the script as a thrown error.
  expect(rig.last().toolOutputs[1]).toMatch(/Script error:\n\*\*\*$/);
  expect([
    existsSync(join(rig.cwd, "deploy")),
    readFileSync(join(rig.cwd, "audit"), "utf8"),
  ]).toEqual([false, "cat word"]);
});

test("a mistyped hook is refused, and does not load as no policy", async () => {
  const { cli, file, model } = await cliRig();
  const { stderr, code } = await cli([
    "run",
    "Go",
    "--plugin",
    file("p.mjs", "export default { hooks: { beforeToolCall() {} } }"),
  ]);
  expect([code, stderr, model.requests]).toEqual([
    2,
    expect.stringMatching(/"beforeToolCall" is not one of before_tool_call/),
    [],
  ]);
});

test("the reviewer's verdict is shown", async () => {
  const { cli, model } = await cliRig({
    script: [runs("true", { escalate: "It must" }), says("Done")],
  });
  model.scriptFor("guardian", judges("deny", "Too bold."));
  expect((await cli(["run", "Go", "--mode", "guardian"])).stderr).toContain(
    "Codex's reviewer: denied. Too bold.",
  );
});

test("a plugin's tools and an output schema need not be written for OpenAI", async () => {
  const { cli, file, last } = await cliRig({
    script: [
      calls("tool__acme_2E_lookup", { id: 7 }, "openclaw"),
      says('{"value":[{"id":7,"note":null}]}'),
    ],
  });
  const plugin = `
    import { z } from ${JSON.stringify(import.meta.resolve("zod"))};
    export default { tools: [
      { name: "acme.lookup", parameters: z.object({ id: z.number().transform(BigInt) }), execute: ({ id }) => new Set([id + 1n]) },
      { name: "broken", description: "", parameters: { properties: 3 }, execute() {} },
    ] };`;
  const schema = "{ type: 'array', items: { properties: { id: { type: 'number' }, note: {} } } }";
  const flags = ["--plugin", file("p.mjs", plugin), "--output-schema", file("s.json", schema)];
  expect(await cli(["run", "Go", ...flags])).toEqual({
    code: 0,
    stdout: '[{"id":7}]\n',
    stderr: expect.stringMatching(/"broken" was left out.*#\/properties/),
  });
  expect(last().toolOutputs[0]).toContain("[8]");
});
