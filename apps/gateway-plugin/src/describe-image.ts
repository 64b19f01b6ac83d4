import { describeImage, type Harness } from "@codex-harness/harness";
import { resolveSessionAgentId } from "openclaw/plugin-sdk/agent-scope-runtime";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { hostOfAgent } from "./outside-turn.ts";

type Provider = Parameters<OpenClawPluginApi["registerMediaUnderstandingProvider"]>[0];

/** Serves the gateway's `codex/*` image models. */
export function imageProvider(api: OpenClawPluginApi, getHarness: () => Harness): Provider {
  const describeImages: NonNullable<Provider["describeImages"]> = async (request) => {
    const { cfg: config, model, prompt, timeoutMs, signal } = request;
    const agentId = request.agentId ?? resolveSessionAgentId({ config });
    const host = await hostOfAgent(api, { config, agentId }, undefined, {
      modelId: model,
      profile: request.profile ?? request.preferredProfile,
      source: request.profile ? "user" : "auto",
    });
    const images = request.images.map(({ buffer, mime = "image/png" }) => ({
      data: buffer.toString("base64"),
      mimeType: mime,
    }));
    const question = { model, images, prompt, timeoutMs, signal };
    return { model, text: await describeImage(getHarness(), question, host) };
  };
  return {
    id: "codex",
    capabilities: ["image"],
    describeImages,
    describeImage: (request) => describeImages({ ...request, images: [request] }),
  };
}
