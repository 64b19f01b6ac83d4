/** A ChatGPT account, as the service knows it. Its fields may be changed while a test runs. */
export interface Account {
  id: string;
  /** The models that it may use, its default first. Without this list it has all of Codex's own. */
  models?: (string | AccountModel)[];
  /** How long the service takes to list them. */
  modelsDelayMs?: number;
  connectors?: Connector[];
  /** The text of a managed `requirements.toml`. An account that has one is on an enterprise plan. */
  requirements?: string;
  /** Makes the service fail the check that Codex runs on the account before a turn. */
  checkFails?: boolean;
}

export interface AccountModel {
  id: string;
  /** By default `low`, `medium`, `high` and `xhigh`. */
  efforts?: string[];
}

/** An app that the owner has connected to the account, such as Gmail. */
export interface Connector {
  /** Codex's config names the app by this. */
  id: string;
  /** A tool's full name is this in lower case, a dot, and its own name: `gmail.send_email`. */
  name: string;
  tools: Record<string, { readOnly?: boolean; run(args: unknown): string }>;
}

export interface FakeTokens {
  accessToken: string;
  chatgptAccountId: string;
  chatgptPlanType: string;
}

export function planOf({ requirements }: Account): string {
  return requirements === undefined ? "plus" : "enterprise";
}

export function modelsOf({ models }: Account): Required<AccountModel>[] | undefined {
  return models?.map((model) => ({
    efforts: ["low", "medium", "high", "xhigh"],
    ...(typeof model === "string" ? { id: model } : model),
  }));
}

/** Unsigned ChatGPT tokens, which Codex accepts while it talks only to the scripted model. */
export function fakeChatGptTokens(
  account: string | Account = "account-1",
  expiresInSeconds?: number,
): FakeTokens {
  const whole = typeof account === "string" ? { id: account } : account;
  const claims = {
    jti: crypto.randomUUID(),
    exp: expiresInSeconds && Math.round(Date.now() / 1000) + expiresInSeconds,
    // Without a user id, Codex takes a refreshed token for another person's and fails the turn.
    "https://api.openai.com/auth": {
      chatgpt_account_id: whole.id,
      chatgpt_user_id: "user-1",
      chatgpt_plan_type: planOf(whole),
    },
  };
  const parts = [{ alg: "none" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  return {
    accessToken: `${parts.join(".")}.unsigned`,
    chatgptAccountId: whole.id,
    chatgptPlanType: planOf(whole),
  };
}

/** The `auth.json` that `codex login` would have left for this account. */
export function storedLogin(account: Account): string {
  const { accessToken } = fakeChatGptTokens(account, 24 * 3600);
  return JSON.stringify({
    auth_mode: "chatgpt",
    tokens: {
      id_token: accessToken,
      access_token: accessToken,
      refresh_token: "unused",
      account_id: account.id,
    },
    last_refresh: new Date().toISOString(),
  });
}
