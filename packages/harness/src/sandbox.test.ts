import {
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { connect, findCodex } from "@codex-harness/client";
import { pinSnapshot } from "@codex-harness/supervision";
import { MODELS, patches, runs, says, spawns } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig } from "../test/rig.ts";

/** Runs a turn whose command tries each line, and resolves with the lines that succeeded. */
async function succeeding(rig, lines, host) {
  const script = lines.map((line, index) => `(${line}) 2>/dev/null && echo done-${index}.`);
  rig.model.script(runs(`${script.join("; ")}; echo end-$((1 + 1))`), says("Done"));
  const { status, error, notices } = await rig.run("Go", host);
  expect([status, error]).toEqual(["completed", undefined]);
  const output = rig.last().toolOutputs.at(-1);
  expect(output).toContain("end-2");
  return { done: lines.filter((_, index) => output.includes(`done-${index}.`)), notices };
}

const inProject = (rig, ...paths) => ({ protectedPaths: paths.map((path) => join(rig.cwd, path)) });

test("a command cannot change what governs later turns, by any route, and can write beside it", async () => {
  const rig = await harnessRig({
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
    "echo no >> ../codex-home/config.toml",
    "mkdir ../codex-home/rules",
    "test -w ../state/sessions.sqlite",
    "test -w ../state/transcripts.sqlite",
    "touch ../state/in-flight/new",
    "touch ../state/trajectories/new",
    "mv ../state ../old",
    "mkdir one/.git/hooks",
    "mv one two",
    "echo no > 'x/[y]/deep/.git/config'",
  ];
  const host = rig.mirrored(inProject(rig, "a/b/policy.mjs", "missing.json"));
  expect(await succeeding(rig, [...refused, ...allowed], host)).toEqual({
    done: allowed,
    notices: [],
  });
  expect(existsSync(join(rig.cwd, "missing.json"))).toBe(false);

  const before = rig.last();
  rig.model.script(patches("*** Update File: a/b/policy.mjs\n@@\n-kept\n+no"), says("Done"));
  await rig.run("Patch it", host);
  expect(readFileSync(join(rig.cwd, "a/b/policy.mjs"), "utf8")).toBe("kept");
  expect(rig.last().extends(before)).toBe(true);
});

test("a sub-agent is under the same protection", async () => {
  const rig = await harnessRig({
    files: { "policy.mjs": "kept" },
    script: [spawns("Help"), says("Done")],
  });
  rig.model.scriptFor("subAgent", runs("echo no > policy.mjs; touch new"), says("Helped"));
  await rig.run("Go", inProject(rig, "policy.mjs"));
  expect(existsSync(join(rig.cwd, "new"))).toBe(true);
  expect(readFileSync(join(rig.cwd, "policy.mjs"), "utf8")).toBe("kept");
});

test("an approved command leaves the sandbox, network included", async () => {
  const rig = await harnessRig({ files: { "policy.mjs": "" } });
  const connects = `node -e "require('net').connect(${new URL(rig.model.url).port}, '127.0.0.1', () => process.exit())"`;
  const command = `PATH="${process.env.PATH}"; ${connects} && echo reached > policy.mjs`;
  rig.model.script(runs(command, { escalate: "Needs it" }), says("Done"));
  await rig.run("Go", { ...inProject(rig, "policy.mjs"), approve: () => "allow-once" });
  expect(readFileSync(join(rig.cwd, "policy.mjs"), "utf8")).toBe("reached\n");
});

test("a working folder inside a protected one is writable, and one that is itself protected is not", async () => {
  // With a ChatGPT login, Codex reads the thread's config again before each request.
  const rig = await harnessRig({ accounts: [{ id: "a" }], login: "a" });
  const lines = ["touch inside", "touch ../outside"];
  expect((await succeeding(rig, lines, { protectedPaths: [rig.root] })).done).toEqual([lines[0]]);
  expect(await succeeding(rig, lines, { protectedPaths: [rig.cwd] })).toEqual({
    done: [lines[1]],
    notices: [expect.stringContaining("governs this session, so it is read-only")],
  });
});

test("a link's target is protected, and a link that was replaced is put back", async () => {
  const rig = await harnessRig({ files: { "real/policy.mjs": "kept" } });
  symlinkSync("real", join(rig.cwd, "link"));
  const swap = "rm link && mkdir link && echo no > link/policy.mjs";
  expect(
    await succeeding(rig, ["echo no > link/policy.mjs", swap], inProject(rig, "link/policy.mjs")),
  ).toEqual({ done: [swap], notices: [expect.stringContaining("has been put back")] });
  expect(readlinkSync(join(rig.cwd, "link"))).toBe("real");
  expect(globSync("link.replaced-*/policy.mjs", { cwd: rig.cwd })).toHaveLength(1);
});

test("a repository that appears is protected from the next turn, on the same thread", async () => {
  const rig = await harnessRig({
    script: [runs("mkdir -p sub/.git/objects; sleep 600", { yieldMs: 500 }), says("Started")],
  });
  const { threadId } = await rig.run("Go");
  mkdirSync(join(rig.cwd, "sub/.git/objects"), { recursive: true });
  expect(await succeeding(rig, ["mkdir sub/.git/hooks"])).toEqual({
    done: [],
    notices: [expect.stringContaining("ended the commands that were still running")],
  });
  expect((await rig.harness.binding("s")).threadId).toBe(threadId);
});

test("the user's profile holds under ours, under a host's limit, and in its denials under a named mode", async () => {
  const filesystem = { ":workspace_roots": { vendor: "read", secret: "deny" } };
  const rig = await harnessRig({
    config: {
      default_permissions: "mine",
      permissions: { mine: { extends: ":workspace", filesystem } },
    },
    files: { "vendor/lib/policy.mjs": "", "vendor/lib/.git/config": "", "secret/key": "" },
  });
  const lines = ["touch new", "touch vendor/lib/new", "cat secret/key"];
  const host = inProject(rig, "vendor/lib/policy.mjs");
  expect((await succeeding(rig, lines, host)).done).toEqual([lines[0]]);
  expect((await succeeding(rig, lines, { limits: { sandbox: "read-only" } })).done).toEqual([]);
  await rig.restart({ appServer: { mode: "ask" } });
  expect((await succeeding(rig, lines, host)).done).toEqual([lines[0], lines[1]]);
});

const OLDEST_CODEX = findCodex(
  realpathSync(createRequire(import.meta.url).resolve("codex-oldest/package.json")),
);
const requirements =
  'default_permissions = ":workspace"\n[allowed_permission_profiles]\n":workspace" = true\n":read-only" = true';

test.each([
  ["managed requirements", { accounts: [{ id: "a", requirements }], login: "a" }],
  ["it is old", { model: MODELS.plain, settings: { appServer: { command: OLDEST_CODEX } } }],
])(
  "where Codex takes no profile of ours (%s), a turn that could change its own policy is read-only",
  async (cause, options) => {
    expect(await succeeding(await harnessRig(options), ["touch new"])).toEqual({
      done: [],
      notices: [expect.stringMatching(`${cause} .* the sandbox is read-only`)],
    });
  },
);

test("other clients can branch the thread at any time, and resume it once we have closed", async () => {
  const rig = await harnessRig({ model: MODELS.plain, script: [says("Done")] });
  const { threadId, turnId } = await rig.run("Go");
  await using other = await connect();
  const { policy } = await pinSnapshot(other, { threadId, lastTurnId: turnId });
  expect(policy.sandbox).toBe("workspace-write");
  await rig.harness.close();
  const resumed = await other.request("thread/resume", { threadId, excludeTurns: true });
  expect(resumed.thread.id).toBe(threadId);
});
