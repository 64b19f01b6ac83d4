import { MODELS, runs, says } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { harnessRig } from "../../test/rig.ts";

test("Codex is told to reach loopback and the relay directly, even when no variable names a proxy", async () => {
  const rig = await harnessRig({
    model: MODELS.plain,
    settings: { nativeHookRelay: { listen: "[::1]:0" } },
    script: [runs("echo $NO_PROXY $no_proxy"), says("Done")],
  });
  for (const name of Object.keys(process.env))
    if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("no_proxy", "intranet");
  await rig.run("Go");
  const lists = rig.last().toolOutputs[0].trim().split("\n").at(-1).split(" ");
  const hosts = ["127.0.0.1", "::1", "intranet", "localhost"];
  expect(lists.map((list) => list.split(",").toSorted())).toEqual([hosts, hosts]);
});
