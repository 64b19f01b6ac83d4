import { mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { pinSnapshot } from "@codex-harness/supervision";
import { MODELS, runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig } from "../../test/rig.ts";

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

test("a command cannot change the harness's stores, nor the host's protected paths", async () => {
  const rig = await harnessRig({ files: { "policy.mjs": "kept" } });
  const refused = [
    "echo no > policy.mjs",
    "test -w ../state/sessions.sqlite",
    "test -w ../state/transcripts.sqlite",
    "touch ../state/in-flight/new",
    "touch ../state/trajectories/new",
    "mv ../state ../old",
  ];
  const host = rig.mirrored({ protectedPaths: [join(rig.cwd, "policy.mjs")] });
  expect(await succeeding(rig, [...refused, "touch new"], host)).toEqual({
    done: ["touch new"],
    notices: [],
  });
});

test("a link to a protected path that a turn removes is put back, with a notice", async () => {
  const rig = await harnessRig({ files: { "real.mjs": "" } });
  const link = join(rig.cwd, "policy.mjs");
  symlinkSync("real.mjs", link);
  const { notices } = await succeeding(rig, ["rm policy.mjs"], { protectedPaths: [link] });
  expect(notices).toEqual([expect.stringContaining("has been put back")]);
  expect(readlinkSync(link)).toBe("real.mjs");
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
