// The real Codex, on a scratch home whose model is scripted. Nothing here reaches the service.
import { execFile } from "node:child_process";
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import {
  calls,
  compacts,
  MODELS,
  rejects,
  runs,
  says,
  scratchCodex,
  waits,
} from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { liveCheck } from "./live-check.ts";

const repeatsWord = (reply) =>
  reply.play(says(/heron\d+/.exec(JSON.stringify(reply.request.body.input))?.[0] ?? "No idea"));
const givesJson = (reply) => {
  const [word] = /heron\d+/.exec(JSON.stringify(reply.request.body.input));
  return reply.play(says(JSON.stringify({ word, rhymes: [], note: null })));
};
const recalls = (reply) => {
  const { toolOutputs, images } = reply.request;
  return reply.play(says(`${toolOutputs[0]}, and ${images.length > 0 ? "blue" : "no picture"}`));
};
const callsWord = calls("word_of_the_day", {}, "host");
const beforeMove = [callsWord, runs("echo hello"), says("OK")];
const escalates = (command) => runs(command, { escalate: "It writes" });

/** A model that does as it is asked, but for `changes`. */
async function scratchWith({ summary = compacts("A summary"), ...changes } = {}, options = {}) {
  const steps = {
    turn: [repeatsWord],
    tool: [calls("word_of_the_day", {}, "host"), repeatsWord],
    approval: [escalates("touch approved.txt"), says("Done")],
    compaction: [says("OK"), repeatsWord],
    structured: [givesJson],
    newTool: [says("OK"), callsWord, repeatsWord],
    move: [...beforeMove, recalls],
    ...changes,
  };
  const scratch = await scratchCodex({ script: Object.values(steps).flat(), ...options });
  scratch.model.scriptFor("compaction", summary);
  return scratch;
}

async function findingsOf({ env }, options = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const findings = await Array.fromAsync(liveCheck({ stepMs: 50_000, ...options }));
  return Object.fromEntries(
    findings.map(({ name, status, detail, cure }) => [name, `${status}: ${detail} | ${cure}`]),
  );
}

function live({ env, root }, ...args) {
  mkdirSync(join(root, "tmp"));
  const options = { env: { PATH: "/usr/bin:/bin", TMPDIR: join(root, "tmp"), ...env } };
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [join(import.meta.dirname, "main.ts"), ...args],
      options,
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}

test("all steps pass whatever the user's policy, and leave no thread, file or setting", async () => {
  const config = { sandbox_mode: "danger-full-access", approval_policy: "never" };
  await using scratch = await scratchWith({}, { config });
  const readConfig = () => readFileSync(join(scratch.home, "config.toml"), "utf8");
  const before = readConfig();

  const { code, output } = await live(scratch, "--model", MODELS.code);
  expect(output.match(/^\w+ +\w+/gm), output).toEqual(
    ["codex", "turn", "tool", "approval", "compaction", "structured", "new", "move"].map(
      (name) => `pass  ${name}`,
    ),
  );
  expect(code).toBe(0);
  expect(new Set(scratch.model.requests.map(({ model }) => model))).toEqual(new Set([MODELS.code]));
  expect(scratch.model.requests.filter(({ caller }) => caller === "compaction")).toHaveLength(1);

  expect(readConfig()).toBe(before);
  expect(readdirSync(join(scratch.root, "tmp")).join()).not.toContain("codex-live");
  expect(globSync("**/rollout-*", { cwd: scratch.home })).toEqual([]);
  await using codex = await connect({ env: scratch.env });
  expect(await Array.fromAsync(codex.list("thread/list", {}))).toEqual([]);
});

test("a refused login fails the turn with its cure, and skips the rest", async () => {
  await using scratch = await scratchCodex();
  scratch.model.otherwise(rejects(401));
  const { code, output } = await live(scratch);
  expect(output).toMatch(/FAIL {2}turn .*\n +Log in.*\nskip {2}tool.*(\nskip.*){5}\n$/);
  expect(code).toBe(1);
});

test("a wrong answer fails the turn", async () => {
  await using scratch = await scratchWith({ turn: [says("Hello")] });
  expect((await findingsOf(scratch)).turn).toMatch(/^FAIL: .* but was "Hello".*--model/);
});

test("a service that never answers fails the turn in time", async () => {
  await using scratch = await scratchWith({ turn: [waits(new Promise(() => {}))] });
  expect((await findingsOf(scratch, { stepMs: 500 })).turn).toMatch(/^FAIL: .*--timeout/);
});

test("a model that only talks, and a refused compaction, fail their own steps", async () => {
  await using scratch = await scratchWith({
    tool: [says("I called it")],
    approval: [says("I ran it")],
    summary: rejects(400),
    compaction: [says("OK")],
    structured: [says("No JSON")],
    newTool: [says("OK"), says("I have no such tool")],
    move: [says("OK")],
  });
  expect(await findingsOf(scratch)).toMatchObject({
    turn: expect.stringMatching(/^pass/),
    tool: expect.stringMatching(/^FAIL: The model did not call the tool/),
    approval: expect.stringMatching(/^FAIL: Codex asked for no approval/),
    compaction: expect.stringMatching(/^FAIL: .*can compact/),
    structured: expect.stringMatching(/^FAIL: .*strict output schema/),
    "new tool": expect.stringMatching(/^FAIL: The model did not call the new tool/),
    move: expect.stringMatching(/^FAIL: The model did not make both calls/),
  });
});

test("an unread result, another command and a forgotten word fail too", async () => {
  await using scratch = await scratchWith({
    tool: [calls("word_of_the_day", {}, "host"), says("Aardvark")],
    approval: [escalates("touch approved.txt ~/other.txt"), says("Done")],
    compaction: [says("OK"), says("I forget")],
  });
  expect(await findingsOf(scratch)).toMatchObject({
    tool: expect.stringMatching(/^FAIL: .* but was "Aardvark"/),
    approval: expect.stringMatching(/^FAIL: .*other\.txt.* declined/),
    compaction: expect.stringMatching(/^FAIL: .* but was "I forget"/),
  });
  expect(existsSync(join(scratch.root, "other.txt"))).toBe(false);
});

test("a move that the provider refuses fails, though the harness cures it", async () => {
  const refusal = rejects(400, { message: "Invalid image data.", code: "invalid_image" });
  await using scratch = await scratchWith({ move: [...beforeMove, refusal, recalls] });
  expect((await findingsOf(scratch)).move).toMatch(/^FAIL: .*provider refused.*Invalid image/);
});
