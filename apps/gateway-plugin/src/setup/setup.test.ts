// The packed `setup` with the real `openclaw` and `npm`. The tests are one operator's steps, in order.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { findCodex } from "@codex-harness/client";
import { PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import { says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startGateway } from "../../test/gateway.ts";
import { PLUGIN_FOLDER } from "../../test/packed-plugin.ts";

vi.setConfig({ testTimeout: 180_000 });

const PLATFORM_PACKAGE = `@openai/codex-${process.platform}-${process.arch}`;
const OFFICIAL_SETTINGS = {
  computerUse: { enabled: true },
  codexPlugins: {
    enabled: true,
    plugins: { mail: { marketplaceName: "openai-curated", pluginName: "gmail" } },
  },
  codexDynamicToolsLoading: "direct",
  appServer: { codeModeOnly: true, authToken: "a-canary", headers: { Home: "${HOME}" } },
};

/** Serves Codex's two packages on loopback. Their executable hands over to this checkout's. */
async function startRegistry(root) {
  const registry = { asked: [], withholds: undefined };
  const packages = {
    "@openai/codex": { optionalDependencies: { [PLATFORM_PACKAGE]: PINNED_CODEX_VERSION } },
    [PLATFORM_PACKAGE]: {},
  };
  const folder = join(root, "registry");
  mkdirSync(join(folder, "package/vendor/any/bin"), { recursive: true });
  writeFileSync(
    join(folder, "package/vendor/any/bin/codex"),
    `#!/bin/sh\nexec "${findCodex(import.meta.url)}" "$@"\n`,
    { mode: 0o755 },
  );
  const server = createServer(({ url }, response) => {
    const [name, tarball] = decodeURIComponent(url.slice(1)).split("/-/");
    registry.asked.push(name);
    if (!packages[name] || name === registry.withholds) return response.writeHead(404).end("{}");
    const manifest = { name, version: PINNED_CODEX_VERSION, ...packages[name] };
    if (!tarball) {
      const dist = { tarball: `${registry.url}/${name}/-/package.tgz` };
      const versions = { [manifest.version]: { ...manifest, dist } };
      return response.end(JSON.stringify({ name, versions }));
    }
    writeFileSync(join(folder, "package/package.json"), JSON.stringify(manifest));
    response.end(execFileSync("tar", ["-cz", "-C", folder, "package"]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(registry, { server, url: `http://127.0.0.1:${server.address().port}` });
}

let gateway, registry, env, original;
const inState = (path) => join(gateway.state, path);
const BACKUP = "codex-harness/config-before-setup.json";
const configFiles = () =>
  ["openclaw.json", "plugins.json5"].map((name) => readFileSync(inState(name), "utf8"));

function setup(...flags) {
  const [tarball] = globSync("*.tgz", { cwd: gateway.root });
  const args = ["--yes", "--package", `./${tarball}`, "setup", ...flags];
  return new Promise((resolve) =>
    execFile("npx", args, { env, cwd: gateway.root }, (error, stdout, stderr) =>
      resolve({ failed: Boolean(error), output: stdout + stderr }),
    ),
  );
}

// A gateway with a past, stopped, and then given the config of someone on the official plugin.
beforeAll(async () => {
  gateway = await startGateway({
    async configure(_, paths) {
      registry = await startRegistry(paths.root);
      const programs = [dirname(process.execPath), join(PLUGIN_FOLDER, "node_modules/.bin")];
      env = {
        ...paths.env,
        PATH: [...programs, process.env.PATH].join(":"),
        npm_config_registry: registry.url,
        npm_config_update_notifier: "false",
        npm_config_audit: "false",
      };
    },
  });
  await gateway.stop();
  rmSync(inState("codex-harness"), { recursive: true });
  const config = JSON.parse(readFileSync(inState("openclaw.json"), "utf8"));
  const plugins = {
    allow: ["openai", "codex"],
    entries: { codex: { enabled: true, config: OFFICIAL_SETTINGS } },
  };
  config.agents.defaults.compaction = { maxActiveTranscriptBytes: 100 };
  config.plugins = { $include: "./plugins.json5" };
  writeFileSync(inState("openclaw.json"), `// Mine\n${JSON.stringify(config, null, 2)}`);
  writeFileSync(inState("plugins.json5"), `// Also mine\n${JSON.stringify(plugins)}`);
  original = configFiles();
});
afterAll(async () => {
  registry?.server.close();
  await gateway?.close();
});

test("a dry run names what changes, the mode first, and changes nothing", async () => {
  const { failed, output } = await setup("--dry-run");
  expect(failed, output).toBe(false);
  expect(output).toMatch(/Defaults that change:\n.*"yolo" becomes "guardian"/);
  expect(output).toMatch(/Settings carried over:[^:]*appServer\.authToken[^:]*apps\.allow/);
  expect(output).toMatch(/not carried over:[^]*appServer\.codeModeOnly[^]*computerUse/);
  expect(output).toContain("unset agents.defaults.compaction.maxActiveTranscriptBytes");
  expect(output).not.toContain("a-canary");
  expect(configFiles()).toEqual(original);
  expect(existsSync(inState("codex-harness"))).toBe(false);
});

test("without a terminal it needs --yes", async () => {
  expect(await setup()).toEqual({ failed: true, output: expect.stringContaining("Pass --yes") });
  expect(configFiles()).toEqual(original);
});

test("a failure midway leaves the config as it was", async () => {
  registry.withholds = PLATFORM_PACKAGE;
  const result = await setup("--yes");
  registry.withholds = undefined;
  expect(result).toEqual({
    failed: true,
    output: expect.stringContaining("without its executable"),
  });
  expect(configFiles()).toEqual(original);
  expect(existsSync(inState(BACKUP))).toBe(false);
});

test("after set-up, the gateway answers a turn through us", async () => {
  const { failed, output } = await setup("--yes");
  expect(failed, output).toBe(false);
  const { entries } = JSON.parse(configFiles()[1]);
  expect(entries.codex).toEqual({ enabled: false, config: OFFICIAL_SETTINGS });
  expect(entries["codex-harness"]).toEqual({
    enabled: true,
    config: {
      apps: { allow: ["gmail"] },
      codexDynamicToolsLoading: "direct",
      appServer: { authToken: "a-canary", headers: { Home: "${HOME}" } },
    },
  });
  expect(registry.asked).not.toContain("@openclaw/codex");
  expect(statSync(inState(BACKUP)).mode & 0o777).toBe(0o600);

  await gateway.start();
  // The second is past the size at which the official plugin would have compacted.
  for (const _ of ["first", "second"]) {
    gateway.model.script(says("Switched"));
    expect((await gateway.chat("agent:main:main", "Hi")).text).toBe("Switched");
  }
  // Only Codex names a thread.
  expect(gateway.model.requests.at(-1).threadId).toBeTruthy();
});

test("a second run, with the gateway up, keeps the first backup, later settings, and the installed Codex", async () => {
  const backup = readFileSync(inState(BACKUP), "utf8");
  const plugins = JSON.parse(configFiles()[1]);
  plugins.entries["codex-harness"].config = { appServer: { mode: "ask" } };
  writeFileSync(inState("plugins.json5"), JSON.stringify(plugins));
  registry.asked = [];

  const { failed, output } = await setup("--yes");
  expect(failed, output).toBe(false);
  expect(readFileSync(inState(BACKUP), "utf8")).toBe(backup);
  expect(JSON.parse(configFiles()[1])).toEqual(plugins);
  expect(registry.asked).not.toContain("@openai/codex");
});

test("--undo removes the plugin, and restores every file with its comments", async () => {
  const [, replaced] = configFiles();
  const { failed, output } = await setup("--undo", "--yes");
  expect(failed, output).toBe(false);
  expect(configFiles()).toEqual(original);
  expect(readFileSync(inState("plugins.json5.before-undo"), "utf8")).toBe(replaced);
  expect(existsSync(inState("extensions/codex-harness"))).toBe(false);
  expect((await setup("--undo", "--yes")).output).toContain("Nothing to undo");
});

// With a `plugins.allow` list, as above, OpenClaw overlooks our entry until the plugin is installed.
test("with no list of allowed plugins, settings can be checked and changed before a restart", async () => {
  await gateway.stop();
  const entries = { codex: { config: { codexDynamicToolsLoading: "direct" } } };
  writeFileSync(inState("plugins.json5"), JSON.stringify({ entries }));
  const { failed, output } = await setup("--yes");
  expect(failed, output).toBe(false);

  const openclaw = (...args) => promisify(execFile)("openclaw", args, { env });
  const { stdout, stderr } = await openclaw("config", "validate");
  expect(stdout + stderr).not.toContain("data/settings upgrade");
  await openclaw("config", "set", "plugins.entries.codex-harness.config.appServer.mode", "yolo");
  expect(JSON.parse(configFiles()[1]).entries["codex-harness"]).toEqual({
    enabled: true,
    config: { codexDynamicToolsLoading: "direct", appServer: { mode: "yolo" } },
  });
});
