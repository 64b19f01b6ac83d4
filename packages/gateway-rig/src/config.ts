import { join } from "node:path";

export const TOKEN = "gateway-token-canary";
export const API_KEY = "sk-host-key-canary";

/** `openclaw.json`, typed as far as the rig and the benchmark reach into it. */
export interface GatewayConfig {
  models: { providers?: object; [key: string]: unknown };
  agents: { defaults: object; entries?: Record<string, object> };
  plugins: {
    allow: string[];
    slots: object;
    load: { paths: string[] };
    entries: Record<string, object>;
  };
  [key: string]: unknown;
}

/** Every call that the gateway would make by itself is switched off. */
export function offlineGatewayConfig(
  port: number,
  modelUrl: string,
  workspace: string,
): GatewayConfig {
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
      allow: ["openai"],
      slots: { memory: "none" },
      load: { paths: [] },
      entries: { codex: { enabled: false } },
    },
  };
}
