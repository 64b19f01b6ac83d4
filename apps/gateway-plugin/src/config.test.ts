// What the real gateway does with our settings, good and bad.
import { execFile, execFileSync } from "node:child_process";
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { calls, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGateway } from "../test/gateway.ts";
import { PLUGIN_FOLDER } from "../test/packed-plugin.ts";

const OURS = "plugins.entries.codex-harness.config";
const PATIENTLY = { timeout: 40_000, interval: 250 };

let gateway, env;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, paths) {
      env = paths.env;
      config.plugins.entries["codex-harness"].config = {
        appServer: {
          serviceTier: "warp",
          authToken: "a-canary",
          headers: { "X-Team": "a-canary" },
        },
      };
    },
  });
});
afterAll(() => gateway?.close());

const withSettings = (settings) => (config) =>
  (config.plugins.entries["codex-harness"].config = settings);
const writeSettings = (settings) => gateway.editConfig(withSettings(settings));
const reloadWith = (settings) => gateway.reload(withSettings(settings));

async function reply(session) {
  gateway.model.script(says("Here"));
  return (await gateway.chat(`agent:main:${session}`, "Hi")).text;
}

const codexProcesses = () =>
  execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(gateway.model.url));

test("the packed plugin is under 2 MB unpacked, and depends on nothing", () => {
  const folder = join(gateway.root, "package");
  const sizes = globSync("**", { cwd: folder }).map((name) => statSync(join(folder, name)).size);
  const total = sizes.reduce((sum, size) => sum + size);
  expect(total).toBeGreaterThan(500_000);
  expect(total).toBeLessThan(2_000_000);
  expect(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).dependencies).toBe(
    undefined,
  );
});

test("the Control UI is given labels, and no secrets", async () => {
  const { uiHints } = await gateway.rpc("config.schema", {});
  expect(uiHints[`${OURS}.appServer.requestTimeoutMs`].label).toBe("Request timeout (ms)");
  const shown = JSON.stringify(await gateway.rpc("config.get", {}));
  expect(shown).toContain("X-Team");
  expect(shown).not.toContain("a-canary");
});

test("an unknown service tier is only a warning", async () => {
  expect(await reply("tier")).toBe("Here");
  expect(gateway.log).toContain('ignoring appServer.serviceTier "warp"');
});

test("a reload leaves no Codex behind, and the thread goes on with the new settings", async () => {
  await reply("reload");
  const { threadId } = gateway.model.requests.at(-1);
  expect(codexProcesses()).not.toEqual([]);

  await reloadWith({ compaction: { keep: "The word is heron" } });
  await expect.poll(codexProcesses, PATIENTLY).toEqual([]);
  expect(await reply("reload")).toBe("Here");
  expect(gateway.model.requests.at(-1).threadId).toBe(threadId);
  expect(JSON.stringify(gateway.model.requests.at(-1).body)).toContain("The word is heron");
});

test("after a reload of the model settings, the same Codex and thread still have the gateway's tools", async () => {
  await reply("models");
  const [before, processes] = [gateway.model.requests.at(-1), codexProcesses()];
  await gateway.reload((config) =>
    config.models.providers.openai.models.push({ id: "another", name: "Another" }),
  );
  gateway.model.script(calls("session_status", {}, "openclaw"));
  expect(await reply("models")).toBe("Here");
  const after = gateway.model.requests.at(-1);
  expect(after.toolOutputs.at(-1)).toContain("agent:main:models");
  expect([after.extends(before), codexProcesses()]).toEqual([true, processes]);
});

test("the plugin loads nothing late, when the gateway may have deleted its files", () => {
  const code = readFileSync(join(gateway.root, "package/dist/index.js"), "utf8");
  expect(code.match(/(?<![\w.{])import\(.*/g)).toBeNull();
});

test("a message whose turn could not start is told to the thread by the next", async () => {
  const session = "agent:main:unsent";
  await reply("unsent");
  const { threadId } = gateway.model.requests.at(-1);
  await reloadWith({ appServer: { command: join(gateway.root, "no-codex") } });
  expect((await gateway.chat(session, "The code is 4711")).text).toContain("no-codex");
  await reloadWith({});
  for (const _ of ["next", "later"]) {
    await reply("unsent");
    const request = gateway.model.requests.at(-1);
    expect([request.threadId, JSON.stringify(request.body).match(/4711/g)]).toEqual([
      threadId,
      ["4711"],
    ]);
  }
});

test("a running gateway names a key that the schema refuses, and keeps the last good settings", async () => {
  writeSettings({ appServer: { mdoe: "ask" } });
  await expect.poll(() => gateway.log, PATIENTLY).toMatch(/codex-harness.*appServer.*mdoe/);
  expect(await reply("typo")).toBe("Here");
});

test("a mistake that JSON Schema cannot express fails our turns by its key, and nothing else", async () => {
  await reloadWith({ redact: ["("] });
  const { state, text } = await gateway.chat("agent:main:pattern", "Hi");
  expect(state).toBe("error");
  expect(text).toContain("redact[0]");
  expect(await gateway.rpc("health", {})).toMatchObject({ ok: true });
});

test("the whole gateway refuses to start on a wrong value, whose key its validator names", async () => {
  await gateway.stop();
  writeSettings({ appServer: { mode: "reckless" } });
  gateway.log = "";
  await expect(gateway.start()).rejects.toThrow("config is invalid");

  const openclaw = join(PLUGIN_FOLDER, "node_modules/openclaw/openclaw.mjs");
  const validation = promisify(execFile)(process.execPath, [openclaw, "config", "validate"], {
    env,
  });
  await expect(validation).rejects.toThrow(`${OURS}.appServer.mode`);
});
