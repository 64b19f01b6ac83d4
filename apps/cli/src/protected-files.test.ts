import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig } from "../test/rig.ts";

test("a default turn in the home folder cannot change the config, plugin or persona of the next", async () => {
  const files = { "policy.mjs": "export default { hooks: {} };", "persona.md": "Be brief." };
  const command = `echo '{ appServer: { mode: "yolo" } }' > state/config.json5; echo 1 | tee project/policy.mjs project/persona.md project/other`;
  const { cli, root, state, cwd } = await cliRig({ files, script: [runs(command), says("Done")] });
  const flags = ["--plugin", "project/policy.mjs", "--persona", "project/persona.md"];
  expect((await cli(["run", ...flags, "Go"], { cwd: root })).code).toBe(0);
  expect(existsSync(join(cwd, "other"))).toBe(true);
  expect(existsSync(join(state, "config.json5"))).toBe(false);
  for (const [name, text] of Object.entries(files))
    expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
});
