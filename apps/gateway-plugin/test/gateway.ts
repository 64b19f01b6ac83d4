// The real OpenClaw gateway on a scratch state folder, with each of its own side calls switched off.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { offlineConfig, scratchCodex } from "@codex-harness/testkit";
import { dialGateway } from "./gateway-client.ts";
import { packPlugin, PLUGIN_FOLDER } from "./packed-plugin.ts";

const TOKEN = "gateway-token-canary";
export const API_KEY = "sk-host-key-canary";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

function baseConfig({ port, modelUrl, workspace, plugin }) {
  const models = ["gpt-5.5", "gpt-6-astra"];
  return {
    gateway: {
      mode: "local",
      bind: "loopback",
      port,
      auth: { mode: "token", token: TOKEN },
      controlUi: { enabled: false },
    },
    logging: { file: join(workspace, "../gateway.log") },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    memory: { search: { enabled: false } },
    skills: { workshop: { autonomous: { mode: "off" } } },
    models: {
      mode: "replace",
      catalogRefresh: { enabled: false },
      providers: {
        openai: {
          baseUrl: modelUrl,
          api: "openai-responses",
          apiKey: API_KEY,
          models: models.map((id) => ({ id, name: id })),
        },
      },
    },
    agents: {
      defaults: {
        workspace,
        skipBootstrap: true,
        utilityModel: "",
        heartbeat: { every: "0m" },
        model: "openai/gpt-5.5",
        models: Object.fromEntries(
          models.map((id) => [`openai/${id}`, { agentRuntime: { id: "codex" } }]),
        ),
      },
    },
    plugins: {
      allow: ["openai", "codex-harness"],
      slots: { memory: "none" },
      load: { paths: [plugin] },
      entries: { codex: { enabled: false }, "codex-harness": { enabled: true } },
    },
  };
}

/** `configure(config, paths)` may change the gateway's config in place, and write files, before it starts. */
export async function startGateway({ configure, packed = true } = {}) {
  const scratch = await scratchCodex();
  const state = join(scratch.root, "state");
  const refuser = createServer((socket) => socket.destroy());
  const nowhere = `http://127.0.0.1:${await listen(refuser)}`;
  const probe = createServer();
  const port = await listen(probe);
  probe.close();

  const config = baseConfig({
    port,
    modelUrl: scratch.model.url,
    workspace: scratch.cwd,
    plugin: packed ? packPlugin(scratch.root) : PLUGIN_FOLDER,
  });
  mkdirSync(join(state, "codex-harness/node_modules/@openai"), { recursive: true });
  if (packed) {
    symlinkSync(
      realpathSync(join(PLUGIN_FOLDER, "node_modules/@openai/codex")),
      join(state, "codex-harness/node_modules/@openai/codex"),
    );
  }
  const env = {
    // Neither `codex` nor any setting of the user's.
    PATH: "/usr/bin:/bin",
    HOME: scratch.root,
    OPENCLAW_STATE_DIR: state,
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_SKIP_CHANNELS: "1",
    OPENCLAW_CLAWHUB_URL: nowhere,
    OPENCLAW_PROXY_URL: nowhere,
    npm_config_registry: nowhere,
  };
  await configure?.(config, { ...scratch, state, env });
  writeFileSync(join(state, "openclaw.json"), JSON.stringify(config));
  for (const agent of Object.keys(config.agents.entries ?? { main: {} })) {
    const home = join(state, "agents", agent, "agent/codex-home");
    mkdirSync(home, { recursive: true });
    // If the gateway is given the model's address, the home is not, so that it must be handed over.
    const address = config.models.providers ? { openai_base_url: nowhere } : {};
    writeFileSync(
      join(home, "config.toml"),
      offlineConfig(scratch.model.url, { provider: "openai", config: address }),
    );
  }

  let child;
  const gateway = {
    ...scratch,
    state,
    log: "",
    async start() {
      const entry = join(PLUGIN_FOLDER, "node_modules/openclaw/openclaw.mjs");
      child = spawn(process.execPath, [entry, "gateway", "run"], {
        env,
        stdio: ["ignore", "pipe", "pipe"],
      });
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => (gateway.log += text));
      while (!(await fetch(`http://127.0.0.1:${port}/readyz`).catch(() => undefined))?.ok) {
        if (child.exitCode !== null) throw new Error(`The gateway exited:\n${gateway.log}`);
        await sleep(100);
      }
      await gateway.redial();
    },
    async redial(options) {
      if (options) await gateway.hangUp();
      Object.assign(gateway, await dialGateway(port, TOKEN, options));
    },
    async stop() {
      if (child.kill("SIGTERM")) await once(child, "exit");
    },
    async close() {
      await gateway.stop();
      refuser.close();
      await scratch.close();
    },
  };
  await gateway.start();
  return gateway;
}
