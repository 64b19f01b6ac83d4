import { type ChatGptTokens, CodexError, type Credential, messageOf } from "@codex-harness/client";
import { resolveApiKeyForProfile } from "openclaw/plugin-sdk/agent-runtime";
import {
  ensureAuthProfileStore,
  resolveOpenAICodexAuthIdentity,
} from "openclaw/plugin-sdk/provider-auth";
import type { Attempt } from "./sdk.ts";

const OPENAI_API = /^https:\/\/api\.openai\.com(\/v1)?\/?$/;

/** What the gateway chose to authenticate with. An attempt has all of it. */
interface ChosenAuth extends Pick<Attempt, "authProfileStore" | "config"> {
  authProfileId?: string | undefined;
  resolvedApiKey?: string | undefined;
  model: { baseUrl?: string | undefined };
  agentDir?: string | undefined;
}

/** The gateway's choice as Codex takes it. With none, Codex's own login serves. */
export function credentialOf(chosen: ChosenAuth): Credential | undefined {
  const {
    authProfileId: profile,
    authProfileStore,
    resolvedApiKey: apiKey,
    model,
    config,
    agentDir,
  } = chosen;
  const stored = profile ? authProfileStore.profiles[profile] : undefined;
  if (profile && stored && stored.type !== "api_key") {
    // Agents may each have a profile of the same id, and a profile may be logged in anew.
    const account = JSON.stringify([
      agentDir,
      profile,
      stored.type === "oauth" && stored.accountId,
    ]);
    return { type: "chatgpt", profile: account, tokens: tokenSource(profile, config, agentDir) };
  }
  if (!apiKey) return undefined;
  return {
    type: "apiKey",
    apiKey,
    baseUrl: model.baseUrl && !OPENAI_API.test(model.baseUrl) ? model.baseUrl : undefined,
  };
}

// The connection outlives the turn that opened it, so this holds nothing of the attempt.
function tokenSource(
  profileId: string,
  cfg: Attempt["config"],
  agentDir: string | undefined,
): (options: { refresh: boolean }) => Promise<ChatGptTokens> {
  return async ({ refresh }) => {
    const store = ensureAuthProfileStore(agentDir);
    const scope = { ...(cfg && { cfg }), ...(agentDir && { agentDir }) };
    const resolved = await resolveApiKeyForProfile({
      ...scope,
      store,
      profileId,
      forceRefresh: refresh,
      allowProfileFallback: false,
    }).catch((cause: unknown) => {
      throw new CodexError("auth", `The auth profile ${profileId}: ${messageOf(cause)}`, { cause });
    });
    const identity = resolved && resolveOpenAICodexAuthIdentity({ access: resolved.apiKey });
    if (!resolved || !identity?.accountId) {
      throw new CodexError(
        "auth",
        `The auth profile ${profileId} has no ChatGPT login. Run: openclaw models auth login --provider openai`,
      );
    }
    return {
      accessToken: resolved.apiKey,
      chatgptAccountId: identity.accountId,
      chatgptPlanType: identity.chatgptPlanType,
    };
  };
}
