import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig } from "../../test/rig.ts";

const FORBIDS_TOUCH = 'prefix_rule(pattern = ["touch"], decision = "forbidden")';

function writeRules(rig, name, text) {
  mkdirSync(join(rig.home, "rules"), { recursive: true });
  writeFileSync(join(rig.home, "rules", name), text);
}

test("broken rules refuse a new thread and a resumed one, until the file is repaired", async () => {
  const rig = await harnessRig({ script: [runs("touch marker"), says("Done")] });
  const refused = (name) => ({ error: { kind: "policy", message: expect.stringContaining(name) } });
  writeRules(rig, "a.rules", FORBIDS_TOUCH);
  writeRules(rig, "b.rules", "prefix_rule(");
  expect(await rig.run("Go")).toMatchObject(refused("b.rules"));

  writeRules(rig, "b.rules", "");
  expect(await rig.run("Go")).toMatchObject({ status: "completed", notices: [] });
  expect(existsSync(join(rig.cwd, "marker"))).toBe(false);

  writeRules(rig, "a.rules", "nonsense");
  // Another config makes the same server load the thread again.
  expect(await rig.run("Go", {}, { lightweight: true })).toMatchObject(refused("a.rules"));
});

test("each of Codex's warnings reaches each session once", async () => {
  const rig = await harnessRig({
    config: {
      sandbox_mod: "read-only",
      features: { web_search_request: true },
      mcp_servers: { gone: { command: "/no/such/server" } },
    },
    files: { ".codex/config.toml": 'model = "other"', ".git/HEAD": "ref: refs/heads/main" },
  });
  rig.model.otherwise(says("Done"));
  const subjects = async (...args) =>
    (await rig.run("Go", {}, ...args)).notices
      .map(
        (text) => /sandbox_mod|web_search_request|"gone"|trusted project/.exec(text)?.[0] ?? text,
      )
      .sort();
  const all = ['"gone"', "sandbox_mod", "trusted project", "web_search_request"];
  expect(await subjects()).toEqual(all);
  expect(await subjects()).toEqual([]);
  expect(await subjects({ lightweight: true })).toEqual([]);
  expect(await subjects({ session: "other" })).toEqual(all);
});

test("a policy that a managed list of MCP servers keeps out is refused for that reason", async () => {
  const requirements = '[mcp_servers.docs.identity]\ncommand = "docs"';
  const rig = await harnessRig({ accounts: [{ id: "a", requirements }], login: "a" });
  const { error } = await rig.run("Go", { hooks: { before_tool_call() {} } });
  expect(error).toMatchObject({
    kind: "policy",
    message: expect.stringContaining("allow only the MCP servers that they list"),
  });
});
