import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type Account, fakeChatGptTokens } from "@codex-harness/testkit";
import type { Scratch } from "./gateway.ts";

type Place = Pick<Scratch, "state" | "env">;

export function apiKeyProfile(key: string): object {
  return { type: "api_key", provider: "openai", key };
}

/** What a ChatGPT login leaves. It lasts a day, since the gateway would refresh it at OpenAI's own address. */
export function chatGptProfile(account: string | Account): {
  access: string;
  [key: string]: unknown;
} {
  const { accessToken, chatgptAccountId } = fakeChatGptTokens(account);
  return {
    type: "oauth",
    provider: "openai",
    access: accessToken,
    refresh: "unused",
    expires: Date.now() + 24 * 3600_000,
    accountId: chatgptAccountId,
  };
}

/** Gives each agent its profiles, under the ids `openai:AGENT-0`, `openai:AGENT-1` and so on. */
export function storeAuthProfiles(place: Place, byAgent: Record<string, object[]>): void {
  const profiles = Object.entries(byAgent).flatMap(([agent, credentials]) =>
    credentials.map((credential, index) => ({
      profileId: `openai:${agent}-${index}`,
      agentDir: agentFolder(place, agent),
      credential,
    })),
  );
  withAuthStore(
    place,
    `for (const each of ${JSON.stringify(profiles)}) auth.upsertAuthProfile(each)`,
  );
}

/** What the gateway has noted of each of an agent's profiles, such as how long it is blocked. */
export function authProfileStats(place: Place, agent: string): Record<string, object> {
  const store = `auth.ensureAuthProfileStore(${JSON.stringify(agentFolder(place, agent))})`;
  return JSON.parse(withAuthStore(place, `console.log(JSON.stringify(${store}.usageStats ?? {}))`));
}

function agentFolder({ state }: Place, agent: string): string {
  return join(state, "agents", agent, "agent");
}

/** Runs code beside the gateway, as its CLI would, with its auth store's functions as `auth`. */
function withAuthStore({ env }: Place, code: string): string {
  const program = `import * as auth from "openclaw/plugin-sdk/provider-auth"; ${code}; process.exit();`;
  return execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: import.meta.dirname,
    env,
    encoding: "utf8",
  });
}
