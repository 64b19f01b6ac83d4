import type { ChatgptAuthTokensRefreshResponse } from "@codex-harness/protocol";
import { TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import type { Handlers } from "./handlers.ts";
import type { Request } from "../rpc/requests.ts";
import { TokenKeeper } from "./token-keeper.ts";

export type ChatGptTokens = ChatgptAuthTokensRefreshResponse;

/** A credential in place of Codex's own login. It is held in memory and never written to the home. */
export type Credential =
  | { type: "apiKey"; apiKey: string; baseUrl?: string | undefined }
  | {
      type: "chatgpt";
      /** Names the account, so that a pool never gives two accounts one server. */
      profile: string;
      /** Called once to log in, then with `refresh`, one call at a time, when the token nears its expiry or is refused. */
      tokens(options: { refresh: boolean }): Promise<ChatGptTokens>;
    };

/** What one way of authenticating adds to a connection. */
export interface Login {
  args?: string[];
  handlers?: Handlers;
  threadConfig?: Record<string, unknown>;
  modelProvider?: string;
  logIn?(request: Request): Promise<unknown>;
  /** Called before each turn. Renews a credential that is about to expire. */
  renew?(): Promise<unknown> | undefined;
  /** Renews a credential that the provider has refused. */
  refresh?(): Promise<unknown>;
}

/** Whatever the Codex home is logged in with. */
export const OWN_LOGIN: Login = {};

/** A server that we spawn is ours alone, so the whole of it logs in. */
export function spawnedLogin(credential: Credential): Login {
  const baseUrl = credential.type === "apiKey" ? credential.baseUrl : undefined;
  const config = {
    cli_auth_credentials_store: "ephemeral",
    model_provider: "openai",
    ...(baseUrl && { openai_base_url: baseUrl }),
  };
  const args = Object.entries(config).flatMap(([key, value]) => [
    "-c",
    `${key}=${JSON.stringify(value)}`,
  ]);
  if (credential.type === "apiKey") {
    const params = { type: "apiKey", apiKey: credential.apiKey } as const;
    return { args, logIn: (request) => request("account/login/start", params) };
  }
  return { args, ...chatGptLogin(new TokenKeeper((options) => credential.tokens(options))) };
}

function chatGptLogin(keeper: TokenKeeper): Login {
  let server: Request;
  const install = (tokens: ChatGptTokens): Promise<unknown> =>
    server("account/login/start", { type: "chatgptAuthTokens", ...tokens });
  const refresh = (): Promise<unknown> => keeper.refresh().then(install);
  return {
    logIn: async (request) => {
      server = request;
      return install(await keeper.first());
    },
    renew() {
      keeper.forgetFailure();
      return keeper.expiresSoon ? refresh() : undefined;
    },
    refresh,
    handlers: {
      async "account/chatgptAuthTokens/refresh"() {
        const asked = Date.now();
        const tokens = await keeper.refresh();
        // Codex has stopped waiting for this answer, or soon will. The token is good all the same.
        if (Date.now() - asked > TIME.lateToken) install(tokens).catch(() => {});
        return tokens;
      },
    },
  };
}

/** A login on a listening server would be every client's, so there the key goes with each thread. */
export function remoteLogin(credential: Credential): Login {
  if (credential.type === "chatgpt") {
    throw new CodexError(
      "unsupported",
      "A ChatGPT credential cannot go to a remote app-server, whose other clients would share it. Use an API key, or run codex login there.",
    );
  }
  const provider = {
    name: credential.baseUrl ? "Custom" : "OpenAI",
    base_url: credential.baseUrl ?? "https://api.openai.com/v1",
    wire_api: "responses",
    experimental_bearer_token: credential.apiKey,
  };
  return { modelProvider: "host", threadConfig: { "model_providers.host": provider } };
}

/** Codex starts a logged-out turn anyway, and fails it only after seconds of retries. */
export async function requireLogin(
  request: Request,
  codexHome: string,
  signal: AbortSignal | undefined,
): Promise<void> {
  // The read can fail for a valid login, as when ChatGPT's account service is down.
  const status = await request("account/read", {}, { signal }).catch(() => undefined);
  if (status?.requiresOpenaiAuth && !status.account) {
    throw new CodexError(
      "auth",
      `Codex is not logged in. Run "codex login" (or "npx @openai/codex login") with CODEX_HOME=${codexHome}.`,
    );
  }
}
