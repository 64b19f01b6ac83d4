import {
  existsSync,
  globSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import { MODELS, patches, runs, says, spawns } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { sandboxRig, writeFiles } from "../test/rig.ts";
import { prepareSandbox, PRESETS } from "./index.ts";

const contentOf = (rig, path) => readFileSync(join(rig.cwd, path), "utf8");

test("a command cannot change what governs later turns, by any route, and can write beside it", async () => {
  const rig = await sandboxRig({
    files: { "a/b/policy.mjs": "kept", "one/.git/config": "", "x/[y]/deep/.git/config": "" },
  });
  const allowed = ["touch new", "touch a/b/other", "touch one/file", "touch ../beside"];
  const refused = [
    "echo no > a/b/policy.mjs",
    "rm a/b/policy.mjs",
    "mv a/b a/c",
    "mv a z",
    "mv ../project ../moved",
    "echo no > missing.json",
    "mkdir -p not/yet && echo no > not/yet/there.json",
    "echo no >> ../codex-home/config.toml",
    "mkdir ../codex-home/rules",
    "mkdir one/.git/hooks",
    "mv one two",
    "echo no > 'x/[y]/deep/.git/config'",
  ];
  const request = rig.protecting("a/b/policy.mjs", "missing.json", "not/yet/there.json");
  expect(await rig.attempt([...refused, ...allowed], request)).toEqual({
    done: allowed,
    notices: [],
  });
  expect(existsSync(join(rig.cwd, "missing.json"))).toBe(false);

  const before = rig.last();
  rig.model.script(patches("*** Update File: a/b/policy.mjs\n@@\n-kept\n+no"), says("Done"));
  await rig.run(request);
  expect(contentOf(rig, "a/b/policy.mjs")).toBe("kept");
  expect(rig.last().extends(before)).toBe(true);
  expect(rig.loads).toBe(1);
});

test("a sub-agent is under the same protection", async () => {
  const rig = await sandboxRig({
    files: { "policy.mjs": "kept" },
    script: [spawns("Help"), says("Done")],
  });
  rig.model.scriptFor("subAgent", runs("echo no > policy.mjs; touch new"), says("Helped"));
  await rig.run(rig.protecting("policy.mjs"), { waitForSubAgents: true });
  expect(existsSync(join(rig.cwd, "new"))).toBe(true);
  expect(contentOf(rig, "policy.mjs")).toBe("kept");
});

test("an approved command leaves the sandbox, network included", async () => {
  const rig = await sandboxRig({ files: { "policy.mjs": "" } });
  const connects = `node -e "require('net').connect(${new URL(rig.model.url).port}, '127.0.0.1', () => process.exit())"`;
  const command = `PATH="${process.env.PATH}"; ${connects} && echo reached > policy.mjs`;
  rig.model.script(runs(command, { escalate: "Needs it" }), says("Done"));
  const handlers = { "item/commandExecution/requestApproval": () => ({ decision: "accept" }) };
  await rig.run(rig.protecting("policy.mjs"), { handlers });
  expect(contentOf(rig, "policy.mjs")).toBe("reached\n");
});

test("a working folder inside a protected one is writable, and one that is itself protected is not", async () => {
  // With a ChatGPT login, Codex reads the thread's config again before each request.
  const rig = await sandboxRig({ accounts: [{ id: "a" }], login: "a" });
  const lines = ["touch inside", "touch ../outside"];
  expect((await rig.attempt(lines, { protectedPaths: [rig.root] })).done).toEqual([lines[0]]);
  expect(await rig.attempt(lines, { protectedPaths: [rig.cwd] })).toEqual({
    done: [lines[1]],
    notices: [expect.stringContaining("governs this session, so it is read-only")],
  });
});

test("a link's target is protected, and a link that was replaced is put back", async () => {
  const rig = await sandboxRig({ files: { "real/policy.mjs": "kept" } });
  symlinkSync("real", join(rig.cwd, "link"));
  const swap = "rm link && mkdir link && echo no > link/policy.mjs";
  expect(
    await rig.attempt(["echo no > link/policy.mjs", swap], rig.protecting("link/policy.mjs")),
  ).toEqual({ done: [swap], notices: [expect.stringContaining("has been put back")] });
  expect(readlinkSync(join(rig.cwd, "link"))).toBe("real");
  expect(globSync("link.replaced-*/policy.mjs", { cwd: rig.cwd })).toHaveLength(1);
});

test("a link that the user changed between turns stays, in work that was not planned again", async () => {
  const rig = await sandboxRig({ files: { "old.mjs": "", "new.mjs": "" }, script: [says("Done")] });
  const link = join(rig.cwd, "policy.mjs");
  symlinkSync("old.mjs", link);
  await rig.run(rig.protecting("policy.mjs"));
  rmSync(link);
  symlinkSync("new.mjs", link);
  await rig.sandbox.apply(rig.thread);
  expect(rig.sandbox.restore()).toEqual([]);
  expect(readlinkSync(link)).toBe("new.mjs");
});

test("a repository whose .git is a file has the folders that it points to protected", async () => {
  const rig = await sandboxRig({
    files: {
      "tree/.git": "gitdir: ../store/worktrees/tree\n",
      "store/HEAD": "",
      "store/worktrees/tree/HEAD": "",
      "store/worktrees/tree/commondir": "../..\n",
    },
  });
  const lines = ["echo no > tree/.git", "mkdir store/hooks", "mv store other", "touch tree/file"];
  expect((await rig.attempt(lines)).done).toEqual(["touch tree/file"]);
});

test("a repository that appears is protected from the next turn", async () => {
  const rig = await sandboxRig({ files: { "a/b/c/file": "" }, script: [says("Done")] });
  await rig.run();
  writeFiles(rig.cwd, { "a/b/c/.git/config": "" });
  expect((await rig.attempt(["mkdir a/b/c/.git/hooks"])).done).toEqual([]);
  expect(rig.loads).toBe(2);
});

test("the stand-ins that a running command's sandbox makes do not force a reload", async () => {
  const rig = await sandboxRig({
    files: { "a/policy.mjs": "" },
    script: [runs("touch started; sleep 600", { yieldMs: 500 }), says("Started")],
  });
  const request = rig.protecting("a/policy.mjs", "missing.json", "not/yet/there.json");
  await rig.run(request);
  await expect.poll(() => existsSync(join(rig.cwd, "started")), { timeout: 20_000 }).toBe(true);
  expect(existsSync(join(rig.cwd, "not"))).toBe(true);
  expect(rig.sandbox.stillFits({ policy: PRESETS.ask, ...request })).toBe(true);
});

test("the user's profile holds under ours, under a limit, and in its denials under a named sandbox", async () => {
  const filesystem = { ":workspace_roots": { vendor: "read", secret: "deny" } };
  const rig = await sandboxRig({
    config: {
      default_permissions: "mine",
      permissions: { mine: { extends: ":workspace", filesystem } },
    },
    files: { "vendor/lib/policy.mjs": "", "vendor/lib/.git/config": "", "secret/key": "" },
  });
  const lines = ["touch new", "touch vendor/lib/new", "cat secret/key"];
  const request = rig.protecting("vendor/lib/policy.mjs");
  expect((await rig.attempt(lines, request)).done).toEqual([lines[0]]);
  expect((await rig.attempt(lines, { limits: { sandbox: "read-only" } })).done).toEqual([]);
  const named = { ...request, named: { sandbox: "a flag" } };
  expect((await rig.attempt(lines, named)).done).toEqual([lines[0], lines[1]]);
});

const OLDEST_CODEX = findCodex(
  realpathSync(createRequire(import.meta.url).resolve("codex-oldest/package.json")),
);
const requirements =
  'default_permissions = ":workspace"\n[allowed_permission_profiles]\n":workspace" = true\n":read-only" = true';

test.each([
  ["managed requirements", { accounts: [{ id: "a", requirements }], login: "a" }],
  ["it is old", { model: MODELS.plain, command: OLDEST_CODEX }],
])(
  "where Codex takes no profile of ours (%s), a turn that could change its own policy is read-only",
  async (cause, options) => {
    const rig = await sandboxRig(options);
    expect(await rig.attempt(["touch new"])).toEqual({
      done: [],
      notices: [expect.stringMatching(`${cause} .* the sandbox is read-only`)],
    });
  },
);

test("a project that the user distrusts is distrusted by every path that Codex distrusts it by", async () => {
  const rig = await sandboxRig({
    files: {
      "sub/file": "",
      ".git/HEAD": "ref: refs/heads/main\n",
      ".git/worktrees/tree/HEAD": "ref: refs/heads/other\n",
      ".git/worktrees/tree/commondir": "../..\n",
    },
  });
  const [link, tree] = [join(rig.root, "link"), join(rig.root, "tree")];
  symlinkSync(rig.cwd, link);
  writeFiles(tree, { ".git": `gitdir: ${rig.cwd}/.git/worktrees/tree\n` });
  writeFiles(rig.cwd, { ".git/worktrees/tree/gitdir": `${tree}/.git\n` });
  await rig.codex.request("config/value/write", {
    keyPath: "projects",
    value: { [rig.cwd]: { trust_level: "untrusted" } },
    mergeStrategy: "replace",
  });
  for (const cwd of [rig.cwd, `${rig.cwd}/`, link, join(link, "sub"), tree]) {
    const codexOwn = await rig.codex.request("thread/start", { cwd, ephemeral: true });
    const { policy } = await prepareSandbox(rig.codex, { policy: PRESETS.ask }, { cwd });
    expect
      .soft([cwd, codexOwn.approvalPolicy, policy.approvalPolicy])
      .toEqual([cwd, "untrusted", "untrusted"]);
  }
});

test("a broken rules file is refused by name, until it is repaired", async () => {
  const rig = await sandboxRig({ script: [says("Done")] });
  writeFiles(rig.home, { "rules/b.rules": "prefix_rule(" });
  await expect(rig.run()).rejects.toMatchObject({
    kind: "policy",
    message: expect.stringContaining("b.rules"),
  });
  writeFiles(rig.home, { "rules/b.rules": "" });
  expect(await rig.run()).toEqual([]);
});
