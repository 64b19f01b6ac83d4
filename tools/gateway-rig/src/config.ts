import { join } from "node:path";
import { MODELS as TESTKIT_MODELS, type ScriptedModel } from "@codex-harness/testkit";

export const TOKEN = "gateway-token-canary";
export const API_KEY = "sk-host-key-canary";

/** A model for each of Codex's tool styles. The testkit's code-mode model is newer than the gateway. */
export const MODELS: { code: string; plain: string } = {
  code: "gpt-6-astra",
  plain: TESTKIT_MODELS.plain,
};

/** `openclaw.json`, typed as far as the rig and the benchmark reach into it. */
export interface GatewayConfig {
  models: { providers?: object; [key: string]: unknown };
  agents: { defaults: object; entries?: Record<string, object> };
  plugins: {
    allow: string[];
    slots?: object;
    load: { paths: string[] };
    entries: Record<string, object>;
  };
  [key: string]: unknown;
}

/** The gateway's own defaults, except where a comment says why not. */
export function offlineGatewayConfig(
  port: number,
  { url, chatGptUrl }: ScriptedModel,
  workspace: string,
): GatewayConfig {
  const models = Object.values(MODELS);
  const openai = {
    baseUrl: url,
    api: "openai-responses",
    apiKey: API_KEY,
    models: models.map((id) => ({ id, name: id, input: ["text", "image"] })),
  };
  return {
    gateway: { mode: "local", bind: "loopback", port, auth: { mode: "token", token: TOKEN } },
    // By default all the gateways of a machine share one log file.
    logging: { file: join(workspace, "../gateway.log") },
    // This would ask OpenClaw's servers for a newer version.
    update: { checkOnStart: false },
    // This would announce the gateway on the local network.
    discovery: { mdns: { mode: "off" } },
    // Memory is searched by its words alone, since embeddings would come from OpenAI.
    memory: { search: { provider: "none" } },
    // After a long turn, the gateway would itself ask OpenAI whether to write a skill.
    skills: { workshop: { autonomous: { mode: "off" } } },
    models: {
      // This would download a list of models.
      catalogRefresh: { enabled: false },
      // A ChatGPT profile works only on OpenAI's own endpoint, so there the Codex home redirects.
      ...(!chatGptUrl && { providers: { openai } }),
    },
    agents: {
      defaults: {
        workspace,
        // The gateway asks this model for recaps at times of its own, which would upset a test's script.
        utilityModel: "",
        // By default one comes at a random moment of each half hour, and would take a step of the script.
        heartbeat: { every: "3650d" },
        model: `openai/${MODELS.code}`,
        // The gateway chooses Codex unasked only on OpenAI's own endpoint.
        models: Object.fromEntries(
          models.map((id) => [`openai/${id}`, { agentRuntime: { id: "codex" } }]),
        ),
      },
    },
    plugins: {
      // The other bundled plugins look for providers, model servers, browsers and devices.
      allow: ["openai", "memory-core"],
      load: { paths: [] },
      // Otherwise the gateway downloads the official plugin.
      entries: { codex: { enabled: false } },
    },
  };
}
