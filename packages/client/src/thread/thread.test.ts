import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { calls, runs, says, waits } from "@codex-harness/testkit";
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
    "gpt-5.5",
    "gpt-5.5",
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
  expect(model.requests[1].toolOutputs[0].match(/\w+(?==canary)/g)).toEqual(["NPM_TOKEN", "PLAIN"]);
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
