import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type ScratchCodex,
  scratchCodex,
  type ServiceOptions,
  writeCodexHome,
} from "@codex-harness/testkit";
import { type DialOptions, dialGateway, type GatewayClient } from "./client.ts";
import { type GatewayConfig, offlineGatewayConfig, TOKEN } from "./config.ts";

export const OPENCLAW: string = join(import.meta.dirname, "../node_modules/openclaw/openclaw.mjs");

const RELOAD_TIMEOUT_MS = 45_000;

const MOST_STARVED_STARTS = 2;

export interface Scratch extends ScratchCodex {
  /** The gateway's state folder. `env` is the gateway's too. */
  state: string;
}

/** May change the config and the environment in place, and write files. */
export type Configure = (config: GatewayConfig, scratch: Scratch) => unknown;

export interface Gateway extends Scratch, GatewayClient {
  log: string;
  pid: number | undefined;
  /** The address of the Control UI's chat, with the token. */
  chatUrl: string;
  start(): Promise<void>;
  redial(options?: DialOptions): Promise<void>;
  /** Edits the config file as a text editor would, so that nothing checks it first. */
  editConfig(change: (config: GatewayConfig) => unknown): void;
  /** Edits the config file, and waits until the running gateway has reloaded it. */
  reload(change: (config: GatewayConfig) => unknown): Promise<void>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** With `accounts`, the gateway is on OpenAI's own endpoint, and its agents need auth profiles. */
export async function startGateway(
  configure: Configure,
  service: ServiceOptions = {},
): Promise<Gateway> {
  const scratch = await scratchCodex(service);
  const state = join(scratch.root, "state");
  const refuser = createServer((socket) => socket.destroy());
  const nowhere = `http://127.0.0.1:${await listen(refuser)}`;
  const probe = createServer();
  const port = await listen(probe);
  probe.close();

  const config = offlineGatewayConfig(port, scratch.model, scratch.cwd);
  const configFile = join(state, "openclaw.json");
  const env = offlineEnvironment(scratch.root, state, nowhere);
  mkdirSync(state);
  await configure(config, { ...scratch, state, env });
  writeFileSync(configFile, JSON.stringify(config));
  // If the gateway is given the model's address, the homes are not, so that it must be handed over.
  const address = config.models.providers && !service.accounts ? { openai_base_url: nowhere } : {};
  for (const agent of Object.keys(config.agents.entries ?? { main: {} })) {
    const home = join(state, "agents", agent, "agent/codex-home");
    const options = { provider: "openai", config: address } as const;
    Object.assign(env, await writeCodexHome(home, scratch.model, options));
  }

  let child: ChildProcess | undefined;
  let starvedStarts = 0;
  const unconnected: Omit<Gateway, keyof GatewayClient> = {
    pid: undefined,
    ...scratch,
    state,
    env,
    log: "",
    chatUrl: `http://127.0.0.1:${port}/chat#token=${TOKEN}`,
    async start() {
      const logged = gateway.log.length;
      child = spawn(process.execPath, [OPENCLAW, "gateway", "run"], {
        env,
        stdio: ["ignore", "pipe", "pipe"],
      });
      gateway.pid = child.pid;
      for (const stream of [child.stdout, child.stderr])
        stream?.on("data", (text) => (gateway.log += text));
      while (!(await fetch(`http://127.0.0.1:${port}/readyz`).catch(() => undefined))?.ok) {
        await sleep(100);
        if (child.exitCode === null) continue;
        // On a busy machine the gateway can miss a five-second deadline of its own, before it loads any plugin.
        const wasStarved = gateway.log
          .slice(logged)
          .includes("lease heartbeat did not become ready");
        if (wasStarved && ++starvedStarts <= MOST_STARVED_STARTS) return gateway.start();
        throw new Error(`The gateway exited:\n${gateway.log}`);
      }
      await gateway.redial();
    },
    async redial(options) {
      if (options) await gateway.hangUp();
      Object.assign(gateway, await dialGateway(port, TOKEN, options));
    },
    editConfig(change) {
      const written = JSON.parse(readFileSync(configFile, "utf8"));
      change(written);
      writeFileSync(configFile, JSON.stringify(written));
    },
    async reload(change) {
      const [logStart, deadline] = [gateway.log.length, Date.now() + RELOAD_TIMEOUT_MS];
      gateway.editConfig(change);
      while (!/hot reload applied|config change applied/.test(gateway.log.slice(logStart))) {
        if (Date.now() > deadline)
          throw new Error(`The gateway did not reload:\n${gateway.log.slice(logStart)}`);
        await sleep(100);
      }
    },
    async stop(signal = "SIGTERM") {
      if (child?.kill(signal)) await once(child, "exit");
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

/** With neither `codex` nor any setting of the user's. Any call beyond loopback goes `nowhere`. */
function offlineEnvironment(home: string, state: string, nowhere: string): Record<string, string> {
  return {
    PATH: "/usr/bin:/bin",
    HOME: home,
    OPENCLAW_STATE_DIR: state,
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_CLAWHUB_URL: nowhere,
    OPENCLAW_PROXY_URL: nowhere,
    npm_config_registry: nowhere,
  };
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
