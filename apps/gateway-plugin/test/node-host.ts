// The real OpenClaw node host, with the plugin and a Codex home of its own, paired on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import { scratchCodex } from "@codex-harness/testkit";
import { vi } from "vitest";
import { PLUGIN_FOLDER } from "./packed-plugin.ts";

/** `config` and `env` are the gateway's, whose plugin folder and switched-off side calls it shares. */
export async function pairNode(gateway, { config, env, name, command }) {
  const scratch = await scratchCodex();
  const state = join(scratch.root, "state");
  const settings = {
    supervision: { enabled: true },
    appServer: { command: findCodex(import.meta.url) },
  };
  const entries = {
    codex: { enabled: false },
    "codex-harness": { enabled: true, config: settings },
  };
  const { update, discovery } = config;
  const plugins = { ...config.plugins, allow: ["codex-harness"], entries };
  const logging = { file: join(scratch.root, "node.log") };
  mkdirSync(state);
  writeFileSync(
    join(state, "openclaw.json"),
    JSON.stringify({ update, discovery, logging, plugins }),
  );

  const { port, auth } = config.gateway;
  const entry = join(PLUGIN_FOLDER, "node_modules/openclaw/openclaw.mjs");
  const flags = [
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--display-name",
    name,
    "--commands",
    command,
  ];
  const child = spawn(process.execPath, [entry, "node", "run", ...flags], {
    env: { ...env, ...scratch.env, OPENCLAW_STATE_DIR: state, OPENCLAW_GATEWAY_TOKEN: auth.token },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  const stop = async () => child.kill("SIGTERM") && (await once(child, "exit"));
  const close = () => stop().then(() => scratch.close());

  try {
    const { requestId, nodeId } = await vi.waitUntil(
      async () => (await gateway.rpc("node.pair.list", {})).pending[0],
      { timeout: 110_000, interval: 200 },
    );
    await gateway.rpc("node.pair.approve", { requestId });
    return { ...scratch, nodeId, stop, close };
  } catch (cause) {
    await close();
    throw new Error(`The node did not pair:\n${log}`, { cause });
  }
}
