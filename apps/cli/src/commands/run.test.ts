import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { findCodex } from "@codex-harness/client";
import {
  calls,
  compacts,
  listeningCodex,
  MODELS,
  PIXEL_PNG,
  runs,
  says,
  searchesTools,
  waits,
} from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines, MAIN } from "../../test/rig.ts";

const PLUGIN = `
  setInterval(() => {}, 1000);
  export default { tools: [{
    name: "ticket", description: "Reads a ticket", prefix: "Ticket",
    parameters: { type: "object", properties: { id: { type: "number" } }, required: ["id"] },
    async execute({ id }, { signal }) { console.log("no"); process.stdout.write("ise"); return \`\${this.prefix} \${id} is open: \${!signal.aborted}\`; },
  }] };`;

test("a run edits a file and calls a plugin's tool, and a second process goes on with another model", async () => {
  const { cli, file, cwd, model, last, state } = await cliRig({
    model: MODELS.plain,
    files: { "notes.txt": "draft\n" },
    script: [
      runs("echo final > notes.txt"),
      searchesTools("ticket"),
      calls("ticket", { id: 7 }, "openclaw"),
      says("Edited."),
    ],
  });
  const args = ["run", "--session", "work", "--plugin", file("my tools é#.mjs", PLUGIN)];
  expect(await cli([...args, "The word is heron"])).toEqual({
    stdout: "Edited.\n",
    stderr: "no\nise",
    code: 0,
  });
  expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("final\n");
  expect(last().toolOutputs.at(-1)).toBe("Ticket 7 is open: true");
  const { threadId } = last();

  model.scriptFor("compaction", compacts("Summary"));
  model.script(calls("ticket", { id: 8 }, "openclaw"), says("Again\u2028."));
  const { stdout, code } = await cli([...args, "--model", MODELS.code, "--json", "More"]);
  const lines = jsonLines(stdout);
  expect(lines.at(-1)).toMatchObject({
    type: "result",
    status: "completed",
    text: "Again\u2028.",
    threadId,
  });
  expect(lines).toContainEqual(
    expect.objectContaining({ type: "tool", name: "ticket", output: "Ticket 8 is open: true" }),
  );
  expect(stdout).not.toContain("\u2028");
  expect([code, last().model]).toEqual([0, MODELS.code]);
  expect(last().messages("user")).toContain("The word is heron");
  expect(statSync(state).mode & 0o077).toBe(0);
});

test("a run without --session starts afresh, and names its session", async () => {
  const { cli, model, last } = await cliRig();
  model.otherwise(says("Hi"));
  const first = jsonLines((await cli(["run", "--json", "heron"])).stdout).at(-1);
  await cli(["run", "Hello"]);
  expect(last().threadId).not.toBe(first.threadId);
  await cli(["run", "--session", first.session, "Hello"]);
  expect(last().threadId).toBe(first.threadId);
});

test("runs of one session that start at once take turns on one thread", async () => {
  const { cli, model, last } = await cliRig();
  model.otherwise(says("Hi"));
  const results = await Promise.all(
    ["a", "b", "c", "d"].map((prompt) => cli(["run", "--session", "s", prompt])),
  );
  expect(results).toEqual(
    Array.from({ length: 4 }, () => ({ stdout: "Hi\n", stderr: "", code: 0 })),
  );
  expect(new Set(last().messages("user").slice(-4))).toEqual(new Set("abcd"));
});

test("the prompt can come from stdin, with an image, and a config as people save it", async () => {
  const { cli, file, last } = await cliRig({ script: [says("A dot")] });
  const config = file("c.json5", "\ufeff// mine\r\n{ appServer: { serviceTier: 'fast', }, }\r\n");
  const image = file("dot.jpg", Buffer.from(PIXEL_PNG, "base64"));
  expect(
    (await cli(["run", "-", "--image", image, "--config", config], { stdin: "\ufeffLook é" })).code,
  ).toBe(0);
  expect(last().body.service_tier).toBe("priority");
  expect(last().body.input.at(-1).content).toMatchObject([
    { text: "Look é" },
    { type: "input_image" },
  ]);
});

test("with no terminal an approval is denied, and the turn goes on", async () => {
  const { cli, cwd } = await cliRig({
    script: [runs("touch marker", { escalate: "Why not" }), says("Skipped")],
  });
  expect(await cli(["run", "Go"])).toEqual({
    stdout: "Skipped\n",
    stderr: "Not approved: $ touch marker\n",
    code: 0,
  });
  expect(existsSync(join(cwd, "marker"))).toBe(false);
});

test("--mode beats the config file, which beats the environment", async () => {
  const { cli, file, model, last } = await cliRig();
  model.otherwise(says("Hi"));
  const sandboxOf = async (...args) => {
    await cli(["run", "Hi", ...args], { env: { CODEX_HARNESS_MODE: "yolo" } });
    return /`sandbox_mode` is `([\w-]+)`/.exec(last().messages("developer").join())[1];
  };
  const config = ["--config", file("c.json5", "{ appServer: { mode: 'ask' } }")];
  expect([
    await sandboxOf(),
    await sandboxOf(...config),
    await sandboxOf(...config, "--mode", "yolo"),
  ]).toEqual(["danger-full-access", "workspace-write", "danger-full-access"]);
});

test("Ctrl-C stops the turn, exits 130, and the session goes on", async () => {
  const { start, cli, model, last } = await cliRig({ script: [waits(), says("Back")] });
  const { child, done } = start(["run", "--session", "s", "--json", "heron"]);
  await model.nextRequest();
  child.kill("SIGINT");
  const { stdout, code } = await done;
  expect([code, jsonLines(stdout).at(-1).status]).toEqual([130, "interrupted"]);
  expect((await cli(["run", "--session", "s", "Well?"])).stdout).toBe("Back\n");
  expect(last().messages("user")).toContain("heron");
});

test("a reply that cannot be written is a failure", async () => {
  const { env, cwd, file } = await cliRig({ script: [says("Hi")] });
  const readOnlyStdout = promisify(execFile)(
    "sh",
    ["-c", '"$0" "$1" run Hi </dev/null 1<"$2"', process.execPath, MAIN, file("out", "")],
    { env, cwd },
  );
  await expect(readOnlyStdout).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Cannot write to stdout"),
  });
});

test("a plugin's stray error stops the turn, which still ends in a result", async () => {
  const { cli, file } = await cliRig({ script: [calls("leaky", {}, "openclaw"), waits()] });
  const plugin = file(
    "p.mjs",
    'export default { tools: [{ name: "leaky", description: "", execute() { Promise.reject(new Error("oops")); } }] }',
  );
  const { stdout, code } = await cli(["run", "Go", "--json", "--plugin", plugin]);
  expect([code, jsonLines(stdout).at(-1)]).toMatchObject([
    1,
    { status: "failed", error: { message: expect.stringContaining("oops") } },
  ]);
});

test("on a remote server, a killed run's tool call does not run again, and Stop clears its turn", async () => {
  const rig = await cliRig({ script: [calls("once", {}, "openclaw"), waits(), says("Free")] });
  await using server = await listeningCodex(rig, { command: findCodex(), transport: "websocket" });
  const plugin = rig.file(
    "p.mjs",
    `import { appendFileSync } from "node:fs";
     const execute = () => { appendFileSync("calls", "x"); process.kill(process.pid, "SIGKILL"); };
     export default { tools: [{ name: "once", description: "", execute }] };`,
  );
  const config = rig.file(
    "c.json5",
    JSON.stringify({ appServer: { url: server.url, authToken: server.authToken } }),
  );
  const args = ["run", "Go", "--session", "s", "--plugin", plugin, "--config", config];
  await rig.cli(args);
  const second = rig.start([...args, "--json"]);
  await Promise.all([rig.model.nextRequest(), once(second.child.stdout, "readable")]);
  second.child.kill("SIGINT");
  expect((await second.done).code).toBe(130);
  expect((await rig.cli(args)).stdout).toBe("Free\n");
  expect(readFileSync(join(rig.cwd, "calls"), "utf8")).toBe("x");
});

test("--output-schema reaches the model as written, and a reply that does not fit fails", async () => {
  const { cli, file, last } = await cliRig({
    script: [says('{"risk":3}'), says('{"risk":"high"}')],
  });
  const written =
    "\ufeff{ // mine\r\n type: 'object', properties: { risk: { type: 'number' }, }, required: ['risk'], additionalProperties: false, }\r\n";
  const args = ["run", "Rate", "-", "--output-schema", file("my schéma.json", written)];
  const { stdout } = await cli([...args, "--json"], { stdin: "\ufeffone\r\ntwo" });
  expect(jsonLines(stdout).at(-1)).toMatchObject({ status: "completed", output: { risk: 3 } });
  expect(last().body.text.format.schema).toEqual({
    type: "object",
    properties: { risk: { type: "number" } },
    required: ["risk"],
    additionalProperties: false,
  });
  expect(last().messages("user").at(-1)).toBe("Rate\n\none\ntwo");
  expect(await cli(args)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/schema.*"risk"/),
  });
});

test("--timeout stops the turn, which fails", async () => {
  const { cli } = await cliRig({ script: [waits()] });
  const { stdout, code } = await cli(["run", "Go", "--json", "--timeout", "400ms"]);
  expect([code, jsonLines(stdout).at(-1)]).toMatchObject([
    1,
    { status: "failed", error: { kind: "timeout" } },
  ]);
});

test("a reader that leaves stops the turn without a word", async () => {
  const { env, cwd } = await cliRig({ script: [says("Long", { midway: waits() })] });
  const script = '{ "$0" "$1" run Hi --json </dev/null; echo "exit $?" >&2; } | true';
  const { stderr } = await promisify(execFile)("sh", ["-c", script, process.execPath, MAIN], {
    env,
    cwd,
  });
  expect(stderr).toBe("exit 130\n");
});
