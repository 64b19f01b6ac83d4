import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { calls, MODELS, runs, says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { realCodex } from "../../test/rig.ts";

test.each([
  ["workspace-write", { sandbox: "workspace-write" }, {}],
  ["danger-full-access", { sandbox: "danger-full-access" }, {}],
  ["the sandbox of Codex's own config", {}, { sandbox_mode: "workspace-write" }],
])(
  "a thread under %s can write, and marks no repository as trusted",
  async (_, options, config) => {
    const { start, codex, cwd, home } = await realCodex({
      config,
      script: [runs("touch a"), says("1"), runs("touch b"), says("2")],
    });
    execFileSync("git", ["init", "-q", cwd]);
    const before = readFileSync(join(home, "config.toml"), "utf8");
    const thread = await start(options);
    await thread.run("Go").result;
    await thread.close();
    await (await codex.resumeThread(thread.id, options)).run("Go").result;
    expect(["a", "b"].filter((file) => existsSync(join(cwd, file)))).toEqual(["a", "b"]);
    expect(readFileSync(join(home, "config.toml"), "utf8")).toBe(before);
  },
);

test("the user's own limits on the workspace sandbox still hold", async () => {
  const { start, root, cwd } = await realCodex({
    config: { sandbox_workspace_write: { exclude_slash_tmp: true, exclude_tmpdir_env_var: true } },
    script: [runs("touch inside ../outside"), says("Done")],
  });
  await (await start({ sandbox: "workspace-write" })).run("Go").result;
  expect([join(cwd, "inside"), join(root, "outside")].map((path) => existsSync(path))).toEqual([
    true,
    false,
  ]);
});

test("a turn's own model and sandbox do not outlast it", async () => {
  const { start, model, cwd } = await realCodex({
    script: [runs("touch a"), says("1"), runs("touch b"), says("2")],
  });
  const thread = await start();
  await thread.run("Go", { model: "other-model", sandbox: "danger-full-access" }).result;
  await thread.run("Go").result;
  expect(model.requests.map((request) => request.model)).toEqual([
    "other-model",
    "other-model",
    MODELS.code,
    MODELS.code,
  ]);
  expect(["a", "b"].filter((file) => existsSync(join(cwd, file)))).toEqual(["a"]);
});

test.each([
  ["list", { exclude: ["MINE"] }],
  ["table", { filters: { MINE: "exclude" } }],
])("secrets stay out of the shell, beside the user's own %s of exclusions", async (_, policy) => {
  const names = [
    "OPENAI_API_KEY",
    "gh_token",
    "A_SECRET",
    "DB_PASSWORD",
    "MINE",
    "PLAIN",
    "NPM_TOKEN",
  ];
  const { start, model } = await realCodex({
    config: { shell_environment_policy: policy },
    client: { env: Object.fromEntries(names.map((name) => [name, "canary-value"])) },
    // A login shell, which restores variables from Codex's snapshot.
    script: [calls("exec_command", { cmd: "env | grep canary-[v]alue | sort" }), says("Done")],
  });
  await (await start({ passEnv: ["NPM_TOKEN"] })).run("Go").result;
  expect(model.requests[1].toolOutputs[0].match(/[A-Z]\w+(?==canary)|gh_token/g)).toEqual([
    "NPM_TOKEN",
    "PLAIN",
  ]);
});

test("a thread is busy for another process until it is closed", async () => {
  const { start, reconnect } = await realCodex({ script: [says("1"), says("2")] });
  const thread = await start();
  await thread.run("Go").result;
  const other = await reconnect();
  await expect(other.resumeThread(thread.id)).rejects.toMatchObject({ kind: "busy" });
  await thread.close();
  expect((await (await other.resumeThread(thread.id)).run("Go").result).text).toBe("2");
  expect(() => thread.run("Go")).toThrow(/closed/);
});

test("new developer instructions reach the model on the first turn after a resume, and only once", async () => {
  const { start, codex, model } = await realCodex();
  model.otherwise(says("Done"));
  const first = await start({ developerInstructions: "Speak French" });
  await first.run("One").result;
  for (const prompt of ["Two", "Three"]) {
    const thread = await codex.resumeThread(first.id, { developerInstructions: "Speak Welsh" });
    await thread.run(prompt).result;
    const told = model.requests.at(-1).messages("developer").join();
    expect(told.match(/Speak \w+/g)).toEqual(["Speak French", "Speak Welsh"]);
  }
});

test("resuming an open thread gives the same handle, or applies new options", async () => {
  const { codex, start, model } = await realCodex({ script: [says("1"), waits()] });
  const thread = await start();
  await thread.run("Go").result;
  expect(await codex.resumeThread(thread.id)).toBe(thread);
  const reopened = await codex.resumeThread(thread.id, { config: { model_verbosity: "high" } });
  reopened.run("Go");
  expect((await model.nextRequest()).body.text.verbosity).toBe("high");
  await expect(codex.resumeThread(thread.id, { model: "x" })).rejects.toMatchObject({
    kind: "busy",
  });
  expect(await codex.resumeThread(thread.id)).toBe(reopened);
});

test("a turn's own settings are gone after a resume too, its effort included", async () => {
  const { start, codex, reconnect, model, cwd } = await realCodex({
    script: [says("1"), says("2"), runs("touch a"), says("3")],
  });
  const thread = await start();
  await thread.run("Go").result;
  await thread.run("Go", { model: "other-model", sandbox: "danger-full-access", effort: "xhigh" })
    .result;
  await codex.close();
  await (await (await reconnect()).resumeThread(thread.id)).run("Go").result;
  const [first, last] = [model.requests[0], model.requests.at(-1)];
  expect([last.model, last.body.reasoning.effort]).toEqual([
    first.model,
    first.body.reasoning.effort,
  ]);
  expect(existsSync(join(cwd, "a"))).toBe(false);
});

test.each([undefined, "read-only", "workspace-write"])(
  "under the sandbox %s, the user's permission profile still denies its paths, and no trust is written",
  async (sandbox) => {
    const profile = {
      extends: ":workspace",
      filesystem: { ":workspace_roots": { private: "deny" } },
    };
    const { start, model, cwd, home } = await realCodex({
      files: { "private/a": "canary" },
      config: { default_permissions: "mine", permissions: { mine: profile } },
      script: [runs("cat private/a"), says("1"), says("2"), runs("cat private/a"), says("3")],
    });
    execFileSync("git", ["init", "-q", cwd]);
    const thread = await start({ sandbox });
    for (const own of [undefined, "danger-full-access", undefined])
      await thread.run("Go", { sandbox: own }).result;
    expect(model.requests.at(-1).toolOutputs).toEqual([
      expect.stringContaining("Permission denied"),
      expect.stringContaining("Permission denied"),
    ]);
    expect(readFileSync(join(home, "config.toml"), "utf8")).not.toContain("trust");
  },
);

test.each([
  [{ "shell_environment_policy.exclude": ["MINE"] }],
  [{ shell_environment_policy: { exclude: ["MINE"], set: { A: "1" } } }],
])("the thread config %j adds to the hiding of secrets, every time", async (config) => {
  const { start, model } = await realCodex({
    client: { env: { MY_TOKEN: "canary", MINE: "canary" } },
  });
  for (let round = 0; round < 5; round++) {
    model.script(runs("echo [$MY_TOKEN$MINE]"), says("Done"));
    await (await start({ config })).run("Go").result;
    expect(model.requests.at(-1).toolOutputs[0]).toContain("[]");
  }
});
