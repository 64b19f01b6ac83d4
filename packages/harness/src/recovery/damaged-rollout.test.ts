// A turn is lost from sight while Codex's file of its thread is damaged, so Codex cannot vouch for it.
import { globSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { processesOf, runs, says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { asked, harnessRig, remoteRig } from "../../test/rig.ts";

const DAMAGE = {
  deleted: (path) => rmSync(path),
  emptied: (path) => truncateSync(path),
};

const rolloutOf = (rig) => globSync(join(rig.home, "sessions/**/*.jsonl"))[0];
const UNKNOWN = { status: "failed", error: { kind: "connection", reached: "unknown" } };

test.each(Object.keys(DAMAGE))(
  "a turn that ran unseen is not sent again when the rollout was %s",
  async (name) => {
    const rig = await remoteRig({ script: [says("One"), runs("echo ran >> log"), says("Two")] });
    await rig.run("First", rig.mirrored());
    DAMAGE[name](rolloutOf(rig));
    const { url, authToken } = rig.server;
    await using watcher = await connect({ url, authToken });
    const ended = Promise.withResolvers();
    watcher.on("thread/status/changed", ({ status }) => status.type === "idle" && ended.resolve());

    rig.network.swallow("toClient");
    const running = rig.run("Second", rig.mirrored());
    await ended.promise;
    rig.network.cut();
    expect(await running).toMatchObject(UNKNOWN);
    expect(readFileSync(join(rig.cwd, "log"), "utf8")).toBe("ran\n");

    rig.model.script(says("Three"));
    expect(await rig.run("Third", rig.mirrored())).toMatchObject({
      text: "Three",
      notices: expect.arrayContaining([expect.stringContaining("may have done more")]),
    });
  },
);

test("nor is a turn said to have made no call when its server dies with the rollout gone", async () => {
  const rig = await harnessRig({ script: [says("One"), waits()] });
  await rig.run("First", rig.mirrored());
  const running = rig.run("Second", rig.mirrored());
  await asked(rig, 2);
  rmSync(rolloutOf(rig));
  process.kill(processesOf(rig).find(({ parent }) => parent === process.pid).pid, "SIGKILL");
  expect(await running).toMatchObject(UNKNOWN);
});
