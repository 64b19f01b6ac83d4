// What ChatGPT's backend tells Codex about an account, apart from the model's responses.
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type Account, modelsOf, planOf } from "./account.ts";
import { catalogueRow } from "./catalogue.ts";
import { answerMcp, type McpCall } from "./connectors.ts";

type Answer = [status: number, body?: object];

export class ChatGptBackend {
  readonly #accounts: readonly Account[];
  #lastCaller: Account | undefined;

  constructor(accounts: readonly Account[]) {
    this.#accounts = accounts;
  }

  async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [status, body] = await this.#answer(incoming);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }

  async #answer(incoming: IncomingMessage): Promise<Answer> {
    const path = incoming.url?.replace(/^\/backend-api|\?.*/g, "");
    const id = incoming.headers["chatgpt-account-id"];
    const account = this.#accounts.find((each) => each.id === id);
    this.#lastCaller = account ?? this.#lastCaller;
    // Codex names its account to the connectors' server only if that is at OpenAI's own address.
    if (path === "/ps/mcp") return connectors(incoming, this.#lastCaller);
    if (!account) return [id ? 401 : 404, { detail: "There is no such account." }];
    switch (path) {
      case "/wham/accounts/check":
        return account.checkFails
          ? [503, { detail: "Service unavailable" }]
          : [200, check(account)];
      case "/codex/models":
        await sleep(account.modelsDelayMs ?? 0, undefined, { ref: false });
        return [200, { models: modelsOf(account)?.map(catalogueRow) ?? [] }];
      case "/wham/config/bundle":
        return [200, managedConfig(account)];
      default:
        return [404, { detail: "Not found" }];
    }
  }
}

function check(account: Account): object {
  const { id } = account;
  const entry = {
    id,
    plan_type: planOf(account),
    structure: "personal",
    workspace_backend_origin: "NO_CONSTRAINT",
    account_routing_override: "NO_CONSTRAINT",
  };
  return { accounts: [entry], account_ordering: [id], default_account_id: id };
}

function managedConfig({ requirements: contents }: Account): object {
  const files = contents === undefined ? [] : [{ id: "managed", name: "Managed", contents }];
  return { requirements_toml: { enterprise_managed: files } };
}

async function connectors(incoming: IncomingMessage, account?: Account): Promise<Answer> {
  if (incoming.method !== "POST") return [405];
  const call = (await json(incoming)) as McpCall;
  if (call.id === undefined) return [202];
  const result = answerMcp(call, account?.connectors ?? []);
  const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  return [200, { jsonrpc: "2.0", id: call.id, ...outcome }];
}
