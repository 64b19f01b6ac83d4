import { globSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { asked, harnessRig, hostTool } from "../../test/rig.ts";

test("a session that turns ephemeral leaves its stored thread, and nothing more reaches the disk", async () => {
  const rig = await harnessRig();
  rig.model.otherwise(says("Noted"));
  await rig.run("In the open");
  await rig.run("In secret", { ephemeral: true });
  expect(rig.count("In the open")).toBe(1);
  const { notices } = await rig.run("In the open again");
  expect(notices).toEqual([expect.stringMatching(/no longer ephemeral.*everything said in/)]);
  await rig.harness.close();
  const written = globSync("**/*.jsonl", { cwd: rig.root })
    .concat(
      globSync("sessions/**/*.jsonl", { cwd: rig.env.CODEX_HOME }).map((file) =>
        join(rig.env.CODEX_HOME, file),
      ),
    )
    .map((file) => readFileSync(resolve(rig.root, file), "utf8"))
    .join();
  expect(["In the open again", "In secret"].map((text) => written.includes(text))).toEqual([
    true,
    false,
  ]);
});

test("an ephemeral session is mirrored through a new tool and a move, and refuses a rewind", async () => {
  const rig = await harnessRig({ script: [says("One"), waits(), says("Three"), says("Four")] });
  const host = (more) => rig.mirrored({ ephemeral: true, ...more });
  await rig.run("First", host());
  const stopped = rig.start("Second", host());
  await asked(rig, 2);
  await stopped.interrupt();
  await expect(rig.harness.rewind({ session: "s" }, 1, host())).rejects.toMatchObject({
    kind: "unsupported",
    message: expect.stringContaining("session is ephemeral"),
  });
  const moved = await rig.run("Third", host({ tools: [hostTool("lookup")] }));
  expect(moved).toMatchObject({ text: "Three", notices: [] });
  expect((await rig.run("Fourth", host(), { lightweight: true })).notices).toEqual([
    expect.stringContaining("new thread"),
  ]);
  expect(["First", "Third"].map(rig.count)).toEqual([1, 1]);
  expect((await rig.history()).filter((line) => line.startsWith("user"))).toEqual(
    ["First", "Second", "Third", "Fourth"].map((text) => `user: ${text}`),
  );
});
