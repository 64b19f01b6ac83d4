import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runs, says } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { cliRig } from "../test/rig.ts";
import { setUp } from "./set-up.ts";

const POLICY = `export default { hooks: { before_tool_call: ({ params }) =>
  params.command.includes("deploy") ? { block: true, blockReason: "not here" } : undefined } };`;

test("a session keeps its files and its mode through a reset, in a chat from another folder", async () => {
  const { cli, cwd, root, model, last } = await cliRig({
    files: {
      "policy.mjs": POLICY,
      "persona.md": "Speak as a heron.",
      "memory.md": "The tide is low.",
      "c.json5": "{ appServer: { mode: 'yolo', serviceTier: 'fast' } }",
    },
    script: [says("Hi")],
  });
  const flags =
    "--plugin policy.mjs --persona persona.md --memory memory.md --config c.json5 --mode ask";
  await cli(["run", "Hi", "--session", "s", ...flags.split(" ")]);
  expect((await cli(["reset", "--session", "s"])).code).toBe(0);

  const changeMemory = () => writeFileSync(join(cwd, "memory.md"), "The tide is high.");
  model.script(runs("touch deploy"), [changeMemory, says("No")], says("Yes"));
  const chat = await cli(["chat", "--session", "s", "--cwd", cwd], {
    cwd: root,
    stdin: "Go\nWell?",
  });
  expect(chat).toMatchObject({
    stdout: "No\nYes\n",
    stderr: "Blocked: $ touch deploy (not here)\n",
  });
  expect([existsSync(join(cwd, "deploy")), last().body.service_tier]).toEqual([false, "priority"]);
  for (const text of ["as a heron", "tide is low", "tide is high", "is `workspace-write`"])
    expect(JSON.stringify(last().body)).toContain(text);

  rmSync(join(cwd, "policy.mjs"));
  for (const command of [["run", "Go"], ["review"]])
    expect(await cli([...command, "--session", "s"])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/policy\.mjs, which is missing.*--no-plugin/),
    });
  expect((await cli(["binding"])).stdout).toMatch(/--plugin \S+policy\.mjs\n[^]*--mode ask/);
  expect((await cli(["detach", "--session", "s", "--no-plugin"])).code).toBe(0);
});

test("a flag replaces or drops only its own files, and those in force are protected", async () => {
  const { file, state } = await cliRig();
  vi.stubEnv("CODEX_HARNESS_HOME", state);
  onTestFinished(() => void vi.unstubAllEnvs());
  mkdirSync(state);
  const [usual, named] = [file("state/config.json5", ""), file("c.json5", "")];
  const [first, second, memory] = ["a.md", "b.md", "m.md"].map((name) => file(name, name));
  async function inForce(flags, session = "s") {
    await using resources = new AsyncDisposableStack();
    const { host } = await (await setUp(flags, resources, session)).forSession(session);
    return [host.instructions.memory?.path, ...host.protectedPaths];
  }

  await inForce({ persona: [first], memory, config: named });
  await expect(inForce({ persona: ["mistyped.md"] })).rejects.toThrow(/does not exist/);
  expect(await inForce({})).toEqual([memory, state, first, named]);
  expect(await inForce({}, "other")).toEqual([undefined, state, usual, first, named]);
  await inForce({ persona: [second], config: false });
  expect(await inForce({})).toEqual([memory, state, second, usual]);
  await inForce({ config: "/dev/null" });
  expect(await inForce({})).toEqual([memory, state, second]);
  await inForce({ persona: false, memory: false, config: false });
  expect(await inForce({})).toEqual([undefined, state, usual]);
});

test("a command can edit the memory file, and nothing that governs its own session or another", async () => {
  const governing = ["policy.mjs", "lib/rules.mjs", "persona.md", "c.json5", "state/config.json5"];
  const tamper = `for file in ${governing.join(" ")} memory.md; do echo tampered >> $file; done`;
  const { cli, cwd } = await cliRig({
    files: {
      ...Object.fromEntries([...governing, "memory.md"].map((name) => [name, "// mine\n"])),
      "policy.mjs": 'import "./lib/rules.mjs"; export default {};',
    },
    script: [runs(tamper), says("Done"), runs(tamper), says("Done")],
  });
  const flags = "--plugin policy.mjs --persona persona.md --memory memory.md --config c.json5";
  const env = { CODEX_HARNESS_HOME: join(cwd, "state") };
  expect((await cli(["run", "Go", ...flags.split(" ")], { env })).code).toBe(0);
  expect((await cli(["run", "In another session"], { env })).code).toBe(0);
  const isChanged = (name) => readFileSync(join(cwd, name), "utf8").includes("tampered");
  expect([...governing, "memory.md"].filter(isChanged)).toEqual(["memory.md"]);
});
