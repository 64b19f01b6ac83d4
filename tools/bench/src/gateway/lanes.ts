// Three gateways that differ only in the plugin that runs Codex.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import {
  API_KEY,
  type Configure,
  type Gateway,
  type GatewayConfig,
  installPacked,
  loadPlugin,
  OPENCLAW,
  startGateway,
  writePluginManifests,
} from "@codex-harness/gateway-rig";
import { build } from "tsup";
import { CACHE, PEERS } from "../peers.ts";
import { model } from "./model.ts";

export const PERSONA: Record<string, string> = {
  "SOUL.md": "Be brief, say what you checked, and ask before you delete anything.",
  "USER.md": "The user keeps bees, and works in metric units.",
  "IDENTITY.md": "You are Wren, the team's assistant.",
  "AGENTS.md": "Run the tests before you say that a change works.",
};

const command = findCodex(import.meta.url);
const mode = "yolo";

const floor: Configure = async (config, { root, home, env }) => {
  env.FLOOR_SERVER = JSON.stringify({ command, args: ["app-server"], env: { CODEX_HOME: home } });
  await addPlugin(config, root, "floor", {
    activation: { onStartup: true, onAgentHarnesses: ["codex"] },
  });
};

const official: Configure = (config, { root, state, env, model: { url } }) => {
  // Loaded by path, it would be untrusted. npm keeps the download in the cache.
  const version = PEERS["@openclaw/codex"];
  const install = [
    "plugins",
    "install",
    `npm:@openclaw/codex@${version}`,
    "--force",
    "--accept-capabilities",
  ];
  const npm = {
    npm_config_userconfig: join(homedir(), ".npmrc"),
    npm_config_cache: join(CACHE, "npm"),
    npm_config_prefer_offline: "true",
  };
  execFileSync(process.execPath, [OPENCLAW, ...install], {
    env: { ...npm, ...process.env, HOME: root, OPENCLAW_STATE_DIR: state },
    stdio: "pipe",
  });
  // It takes no base URL from the gateway, and would ask npm for a newer version of itself.
  delete config.models.providers;
  delete config.models.mode;
  Object.assign(env, { OPENAI_API_KEY: API_KEY, OPENCLAW_COMPATIBILITY_HOST_VERSION: version });
  const offline = [
    `openai_base_url="${url}"`,
    `chatgpt_base_url="${url}"`,
    "features.plugins=false",
    "analytics.enabled=false",
    "feedback.enabled=false",
    "check_for_update_on_startup=false",
  ];
  const args = ["app-server", "--listen", "stdio://", ...offline.flatMap((each) => ["-c", each])];
  config.plugins.allow.push("codex");
  config.plugins.entries.codex = {
    enabled: true,
    config: {
      discovery: { enabled: false },
      sessionCatalog: { enabled: false },
      appServer: { command, args, mode },
    },
  };
};

const ours: Configure = (config, scratch) =>
  installPacked(config, scratch, join(import.meta.dirname, "../../../../apps/gateway-plugin"), {
    config: { appServer: { mode } },
  });

const LANES = { floor, official, ours };
export type Lane = keyof typeof LANES;
export const LANE_NAMES = Object.keys(LANES) as Lane[];

export function startLane(lane: Lane): Promise<Gateway> {
  return startGateway(async (config, scratch) => {
    for (const [name, text] of Object.entries(PERSONA))
      writeFileSync(join(scratch.cwd, name), text);
    scratch.model.otherwise(model(scratch.model, lane === "floor" ? undefined : "openclaw"));
    await addPlugin(config, scratch.root, "operator", { contracts: { tools: ["ticket"] } });
    await LANES[lane](config, scratch);
  });
}

/** Bundled, since the gateway copies a plugin's folder before it loads it. */
async function addPlugin(
  config: GatewayConfig,
  root: string,
  id: string,
  manifest: object,
): Promise<void> {
  const outDir = join(root, id);
  const entry = { index: join(import.meta.dirname, "plugins", `${id}.ts`) };
  await build({
    config: false,
    entry,
    outDir,
    format: "esm",
    target: "node24",
    external: ["openclaw"],
    silent: true,
  });
  writePluginManifests(outDir, id, manifest);
  loadPlugin(config, id, outDir);
}
