import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines, MAIN } from "../test/rig.ts";
import { quote } from "./layout.ts";
import { jsonLine } from "./stdout.ts";

test("piped input follows the prompt, and a pipe that stays silent is left, with a note", async () => {
  const { cli, last } = await cliRig({ script: [says("Fine"), says("Fine")] });
  expect((await cli(["run", "Review"], { stdin: "+ a line\n" })).stderr).toBe("");
  expect(last().messages("user").at(-1)).toBe("Review\n\n+ a line");
  expect(await cli(["run", "Review"], { stdin: null })).toEqual({
    code: 0,
    stdout: "Fine\n",
    stderr: expect.stringMatching(/Nothing came on stdin within 3 s/),
  });
});

test("a folder on stdin is no input", async () => {
  const { env, cwd } = await cliRig({ script: [says("Fine")] });
  const folder = openSync(cwd, "r");
  const child = spawn(process.execPath, [MAIN, "run", "Hi"], {
    env,
    cwd,
    stdio: [folder, "ignore", "ignore"],
  });
  closeSync(folder);
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a config on stdin is the config, and no part of the prompt", async () => {
  const { env, cwd, last } = await cliRig({ script: [says("Fine")] });
  const pipeline = `echo '{ appServer: { sandbox: "read-only" } }' | "$@" run Hi --config /dev/stdin`;
  const child = spawn("sh", ["-c", pipeline, "sh", process.execPath, MAIN], {
    env,
    cwd,
    stdio: "ignore",
  });
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(last().messages("user").at(-1)).toBe("Hi");
  expect(JSON.stringify(last().body)).toContain("is `read-only`");
});

test.each(
  [
    ["run", "UTF-16 with no mark", Buffer.from("Hello", "utf16le"), /stdin is not UTF-8/],
    ["chat", "UTF-16", Buffer.from("\ufeffHello\n", "utf16le"), /Line 1 of stdin is not UTF-8/],
    ["chat", "Latin-1", Buffer.from("\ncafé\n", "latin1"), /Line 2 of stdin is not UTF-8/],
    ["run", "too much", Buffer.alloc(17 * 2 ** 20, "a"), /stdin is too large/],
    ["chat", "too much", Buffer.alloc(17 * 2 ** 20, "a"), /stdin is too large/],
  ].map(([command, name, bytes, message]) => ({ command, name, bytes, message })),
)("$command refuses $name on stdin", async ({ command, name, bytes, message }) => {
  const { start, model } = await cliRig();
  const { child, done } = start([command], { stdin: null });
  // A pipe that never ends shows that the refusal did not wait for all of it.
  child.stdin[name === "too much" ? "write" : "end"](bytes);
  expect(await done).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(model.requests).toEqual([]);
});

test("--timeout ends a wait for stdin", async () => {
  const { cli } = await cliRig();
  const { code, stdout } = await cli(["run", "-", "--json", "--timeout", "0.2"], { stdin: null });
  expect([code, jsonLines(stdout)]).toMatchObject([1, [{ error: { kind: "timeout" } }]]);
});

test("--timeout ends a wait for a file that is a pipe", async () => {
  const { cli, cwd } = await cliRig();
  execFileSync("mkfifo", ["persona"], { cwd });
  expect(await cli(["run", "Hi", "--persona", "persona", "--timeout", "1"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("stopped after 1 s"),
  });
});

test("SIGTERM ends a run whose output nobody reads", async () => {
  const { env, cwd } = await cliRig({ script: [says("word ".repeat(200_000))] });
  const child = spawn(process.execPath, [MAIN, "run", "Go"], {
    env,
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child.stdout, "readable");
  // Without a listener Node would drain the pipe.
  child.stdout.on("readable", () => {});
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([130, null]);
  child.stdout.destroy();
});

test("under nohup, a run outlives a hang-up", async () => {
  const { promise, resolve } = Promise.withResolvers();
  const { env, cwd, model } = await cliRig({ script: [[waits(promise), says("Done")]] });
  // As nohup leaves a terminal's stdin.
  const unreadable = openSync("/dev/null", "w");
  const child = spawn("nohup", [process.execPath, MAIN, "run", "Go"], {
    env,
    cwd,
    stdio: [unreadable, "ignore", "ignore"],
  });
  closeSync(unreadable);
  await model.nextRequest();
  child.kill("SIGHUP");
  resolve();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a structured answer keeps its digits, and a warning cannot drive the terminal", async () => {
  const { cli, file } = await cliRig({ script: [says('{"id":9007199254740993}')] });
  const schema = `{ type: "object", properties: { id: { type: "integer" } }, required: ["id"], additionalProperties: false }`;
  const plugin = String.raw`export default { hooks: { llm_output() { throw new Error("\x1b[2J"); } } }`;
  const flags = ["--output-schema", file("s.json", schema), "--plugin", file("p.mjs", plugin)];
  const { stdout, stderr } = await cli(["run", "Go", "--json", ...flags]);
  expect(stdout).toContain('"output":{"id":9007199254740993}');
  expect(stderr).toContain(String.raw`hook failed: \u001b[2J`);
});

test("JSON and an approval show the characters that would hide or reorder text", () => {
  expect(jsonLine("a\u202eb")).toBe('"a\\u202eb"\n');
  expect(quote({ text: "r\u200bm\u{e0041}" }, 80).join()).toContain("r\\u200bm\\u{e0041}");
});
