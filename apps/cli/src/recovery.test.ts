// What a person sees when a session's thread or its provider goes wrong.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { calls, fails, MODELS, rejects, runs, says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines } from "../test/rig.ts";
import { inTerminal } from "../test/terminal.ts";

const RUN = ["run", "--session", "s"];
const MOVED = /^Note: This session moved to a new thread, because .*Left behind: .*\n$/;
const limits = ({ file }, provider) => ["--config", file("c.json5", JSON.stringify({ provider }))];

test("a session whose Codex files were deleted goes on from its history, and says so once", async () => {
  const rig = await cliRig({ script: [runs("echo heron")] });
  const { cli, model, last } = rig;
  const deleteSessions = () => rmSync(join(rig.home, "sessions"), { recursive: true });
  model.otherwise(says("Hi"));
  await cli([...RUN, "One"]);

  deleteSessions();
  expect(await cli([...RUN, "Two"])).toEqual({
    code: 0,
    stdout: "Hi\n",
    stderr: expect.stringMatching(MOVED),
  });
  expect(last().messages("user")).toEqual(expect.arrayContaining(["One", "Two"]));
  expect(last().toolOutputs).toEqual([expect.stringContaining("heron")]);
  expect((await cli([...RUN, "Three"])).stderr).toBe("");

  deleteSessions();
  const chat = inTerminal(rig, ["chat", "--session", "s", "Four"]);
  await chat.shows(/› Four\n[^]*Note: This session moved to a new thread[^]*\nHi\n/);
});

test("when a session's model answers 429 for good, --model has another answer", async () => {
  const { cli, model, last } = await cliRig();
  model.otherwise(says("Hi"));
  await cli([...RUN, "The word is heron"]);
  model.whenever(
    (request) => request.model === MODELS.code,
    rejects(429, { type: "usage_limit_reached" }),
  );
  expect(await cli([...RUN, "Again"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("usage limit"),
  });

  const { code, stdout } = await cli([...RUN, "--model", MODELS.plain, "--json", "Now"]);
  const lines = jsonLines(stdout);
  expect([code, lines.at(-1).text, last().model]).toEqual([0, "Hi", MODELS.plain]);
  expect(lines.filter(({ lasting }) => lasting)).toMatchObject([
    { type: "notice", message: expect.stringContaining("moved to a new thread") },
  ]);
  expect(last().messages("user")).toContain("The word is heron");
});

test("a plugin that adds a tool keeps the thread and its cache, and the tool runs", async () => {
  const { cli, file, model, last } = await cliRig({ script: [says("Hi")] });
  const plugin = (name) => [
    "--plugin",
    file(
      `${name}.mjs`,
      `export default { tools: [{ name: "${name}", description: "", execute: () => "${name} ran" }] }`,
    ),
  ];
  await cli([...RUN, "One", ...plugin("early")]);
  const before = last();
  model.script(calls("late", {}, "openclaw"), says("Done"));
  expect(await cli([...RUN, "Two", ...plugin("late")])).toEqual({
    code: 0,
    stdout: "Done\n",
    stderr: "",
  });
  expect(last()).toMatchObject({ threadId: before.threadId, toolOutputs: ["late ran"] });
  expect(last().extends(before)).toBe(true);
});

test("a silent provider is asked once more, and then the turn fails as a timeout", async () => {
  const rig = await cliRig();
  rig.model.otherwise(waits());
  const config = limits(rig, { silenceMs: 500 });
  const { code, stdout, stderr } = await rig.cli(["run", "Go", "--json", ...config]);
  const lines = jsonLines(stdout);
  expect([code, lines.at(-1).error]).toMatchObject([1, { kind: "timeout", source: "provider" }]);
  expect(lines).toContainEqual({ type: "waiting", on: "model" });
  expect(stderr).toMatch(/^codex-harness: The model's provider .*sent nothing.*twice over/);

  const chat = inTerminal(rig, ["chat", "Go", ...config], { columns: 160 });
  await chat.shows(/Note: .*Trying once more\.\n[^]*twice over[^]*\/help ─+\n›$/);
});

test("a provider that is not there, or refuses on its policy, fails the run with that cause", async () => {
  const rig = await cliRig({ script: [fails("invalid_prompt", "Invalid prompt: flagged.")] });
  const args = ["run", "Go", "--json", ...limits(rig, { unreachableMs: 500 })];
  const failure = async () => {
    const { code, stdout } = await rig.cli(args);
    return { code, ...jsonLines(stdout).at(-1).error };
  };
  expect(await failure()).toEqual({ code: 1, kind: "policy", message: "Invalid prompt: flagged." });
  await rig.model.close();
  expect(await failure()).toMatchObject({
    code: 1,
    kind: "connection",
    message: expect.stringContaining("could not be reached"),
  });
});
