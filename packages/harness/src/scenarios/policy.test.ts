import { existsSync } from "node:fs";
import { join } from "node:path";
import { judges, MODELS, runs, says } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { harnessRig } from "../../test/rig.ts";

// The scratch folder is under the temporary one, which the workspace sandbox otherwise opens.
const config = {
  sandbox_workspace_write: { exclude_slash_tmp: true, exclude_tmpdir_env_var: true },
};

test.each([
  ["ask", {}, ["inside"]],
  ["guardian", {}, ["inside", "../escalated"]],
  ["yolo", {}, ["inside", "../outside"]],
  ["yolo", { sandbox: "workspace-write" }, ["inside"]],
  ["guardian", { escalation: "user" }, ["inside"]],
  ["guardian", { sandbox: "read-only", escalation: "nobody" }, []],
])("in mode %s, under the host's limits %j, a turn can write %j", async (mode, limits, written) => {
  const rig = await harnessRig({
    config,
    settings: { appServer: { mode } },
    script: [
      runs("touch inside ../outside"),
      runs("touch ../escalated", { escalate: "Why not" }),
      says("Done"),
    ],
  });
  rig.model.scriptFor("guardian", judges("allow"));
  expect((await rig.run("Go", { limits })).status).toBe("completed");
  expect(
    ["inside", "../outside", "../escalated"].filter((path) => existsSync(join(rig.cwd, path))),
  ).toEqual(written);
});

test.each(Object.values(MODELS))(
  "on %s, a host can take the shell from a thread that had it",
  async (model) => {
    const rig = await harnessRig({
      model,
      script: [runs("touch a"), says("1"), runs("touch b"), says("2")],
    });
    const { threadId } = await rig.run("Go");
    expect(await rig.run("Go", { limits: { shell: false } })).toMatchObject({
      status: "completed",
      threadId,
    });
    expect(["a", "b"].filter((path) => existsSync(join(rig.cwd, path)))).toEqual(["a"]);
  },
);

test("the service tier follows the settings, and ends with them", async () => {
  const rig = await harnessRig({
    settings: { appServer: { serviceTier: "fast" } },
    script: [says("1"), says("2")],
  });
  await rig.run("Go");
  await rig.restart({});
  await rig.run("Go");
  expect(rig.model.requests.map(({ body }) => body.service_tier)).toEqual(["priority", undefined]);
});

test("clearEnv and passEnv decide what the shell sees", async () => {
  const settings = { appServer: { clearEnv: ["CLEARED"], passEnv: ["PASSED_TOKEN"] } };
  const rig = await harnessRig({
    settings,
    script: [runs("echo [$CLEARED,$PASSED_TOKEN,$OTHER_TOKEN,$PLAIN]"), says("Done")],
  });
  for (const name of ["CLEARED", "PASSED_TOKEN", "OTHER_TOKEN", "PLAIN"]) vi.stubEnv(name, "set");
  await rig.run("Go");
  expect(rig.last().toolOutputs[0]).toContain("[,set,,set]");
});
