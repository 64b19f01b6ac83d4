// A Codex home that changes where Codex calls, and leaves how it behaves at its defaults.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { storedLogin } from "./chatgpt/account.ts";
import { LOOPBACK_CERTIFICATE } from "./chatgpt/certificate.ts";
import { MODELS } from "./chatgpt/models.ts";
import type { ScriptedModel } from "./model/scripted-model.ts";

export interface HomeOptions {
  /** The default model. By default `MODELS.code`, and in ChatGPT mode the account's own. */
  model?: string;
  /**
   * `scripted` needs no login, and Codex retries it once. `openai` is Codex's built-in provider,
   * with all its retries, sent to loopback. ChatGPT mode always uses that one.
   */
  provider?: "scripted" | "openai";
  /** In ChatGPT mode, the id of the account that the home is logged in to. By default none. */
  login?: string;
  /** More for `config.toml`. */
  config?: { features?: object; [key: string]: unknown };
}

const LOOPBACK = "127.0.0.1,localhost";

/** Points the home at the scripted model. Resolves with variables to add to Codex's environment. */
export async function writeCodexHome(
  home: string,
  { url, chatGptUrl, accounts }: ScriptedModel,
  options: HomeOptions = {},
): Promise<Record<string, string>> {
  const proxy = new URL(url).origin;
  const files: Record<string, string> = {
    "config.toml": chatGptUrl ? chatGptConfig(chatGptUrl, options) : offlineConfig(url, options),
    // Codex fetches plugins and sends metrics at fixed addresses. This proxy refuses every one.
    ".env": `HTTPS_PROXY=${proxy}\nhttps_proxy=${proxy}\n`,
    ...(chatGptUrl && { "loopback.pem": LOOPBACK_CERTIFICATE }),
  };
  if (options.login !== undefined) {
    const account = accounts.find(({ id }) => id === options.login);
    if (!account) throw new Error(`"login" names ${options.login}, which is not in "accounts".`);
    files["auth.json"] = storedLogin(account);
  }
  await mkdir(home, { recursive: true });
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(home, name), text)));
  return {
    // Some programs prefer the lower-case name, where the user's own value could let a call out.
    NO_PROXY: LOOPBACK,
    no_proxy: LOOPBACK,
    ...(chatGptUrl && { CODEX_CA_CERTIFICATE: join(home, "loopback.pem") }),
  };
}

/** Feedback is uploaded, when someone asks for it, by a library that may not heed the proxy. */
const NO_UPLOADS = { feedback: { enabled: false } };

/** The text of a `config.toml` that sends Codex's calls to the scripted model at `url`. */
export function offlineConfig(url: string, options: HomeOptions = {}): string {
  const { model = MODELS.code, provider = "scripted", config } = options;
  return stringify({
    model,
    model_provider: provider,
    openai_base_url: url,
    chatgpt_base_url: url,
    model_providers: {
      scripted: {
        name: "scripted",
        base_url: url,
        wire_api: "responses",
        supports_websockets: true,
        request_max_retries: 0,
        stream_max_retries: 1,
      },
    },
    ...NO_UPLOADS,
    ...config,
  });
}

function chatGptConfig(url: string, { model, config }: HomeOptions): string {
  return stringify({
    model,
    openai_base_url: `${url}/codex`,
    chatgpt_base_url: url,
    ...NO_UPLOADS,
    ...config,
  });
}
