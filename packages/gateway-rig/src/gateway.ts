import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { offlineConfig, type ScratchCodex, scratchCodex } from "@codex-harness/testkit";
import { type DialOptions, dialGateway, type GatewayClient } from "./client.ts";
import { type GatewayConfig, offlineGatewayConfig, TOKEN } from "./config.ts";

export const OPENCLAW: string = join(import.meta.dirname, "../node_modules/openclaw/openclaw.mjs");

export interface Scratch extends ScratchCodex {
  /** The gateway's state folder. `env` is the gateway's too. */
  state: string;
}

/** May change the config and the environment in place, and write files. */
export type Configure = (config: GatewayConfig, scratch: Scratch) => unknown;

export interface Gateway extends Scratch, GatewayClient {
  log: string;
  pid: number | undefined;
  start(): Promise<void>;
  redial(options?: DialOptions): Promise<void>;
  stop(): Promise<void>;
}

export async function startGateway(configure: Configure): Promise<Gateway> {
  const scratch = await scratchCodex();
  const state = join(scratch.root, "state");
  const refuser = createServer((socket) => socket.destroy());
  const nowhere = `http://127.0.0.1:${await listen(refuser)}`;
  const probe = createServer();
  const port = await listen(probe);
  probe.close();

  const config = offlineGatewayConfig(port, scratch.model.url, scratch.cwd);
  const env = offlineEnvironment(scratch.root, state, nowhere);
  mkdirSync(state);
  await configure(config, { ...scratch, state, env });
  writeFileSync(join(state, "openclaw.json"), JSON.stringify(config));
  // If the gateway is given the model's address, the homes are not, so that it must be handed over.
  const address = config.models.providers ? { openai_base_url: nowhere } : {};
  for (const agent of Object.keys(config.agents.entries ?? { main: {} })) {
    const home = join(state, "agents", agent, "agent/codex-home");
    mkdirSync(home, { recursive: true });
    writeFileSync(
      join(home, "config.toml"),
      offlineConfig(scratch.model.url, { provider: "openai", config: address }),
    );
  }

  let child: ChildProcess | undefined;
  const unconnected: Omit<Gateway, keyof GatewayClient> = {
    pid: undefined,
    ...scratch,
    state,
    env,
    log: "",
    async start() {
      child = spawn(process.execPath, [OPENCLAW, "gateway", "run"], {
        env,
        stdio: ["ignore", "pipe", "pipe"],
      });
      gateway.pid = child.pid;
      for (const stream of [child.stdout, child.stderr])
        stream?.on("data", (text) => (gateway.log += text));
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
      if (child?.kill("SIGTERM")) await once(child, "exit");
    },
    async close() {
      await gateway.stop();
      refuser.close();
      await scratch.close();
    },
    [Symbol.asyncDispose]: () => gateway.close(),
  };
  // Each start adds its connection.
  const gateway = unconnected as Gateway;
  await gateway.start();
  return gateway;
}

/** With neither `codex` nor any setting of the user's. */
function offlineEnvironment(home: string, state: string, nowhere: string): Record<string, string> {
  return {
    PATH: "/usr/bin:/bin",
    HOME: home,
    OPENCLAW_STATE_DIR: state,
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_SKIP_CHANNELS: "1",
    OPENCLAW_CLAWHUB_URL: nowhere,
    OPENCLAW_PROXY_URL: nowhere,
    npm_config_registry: nowhere,
  };
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
