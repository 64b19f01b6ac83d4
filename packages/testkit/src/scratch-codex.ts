import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";
import type { Step } from "./model/reply.ts";
import { type ScriptedModel, startScriptedModel } from "./model/scripted-model.ts";

/** A model for each of Codex's tool styles. */
export const MODELS = { plain: "gpt-5.5", code: "gpt-6.3-astra" } as const;

export interface ScratchOptions {
  script?: Step[];
  /** The default model. Defaults to `MODELS.plain`. */
  model?: string;
  /** `scripted` needs no login. `openai` is Codex's built-in provider, logged out, sent to loopback. */
  provider?: "scripted" | "openai";
  /** More for `config.toml`. */
  config?: { features?: object; [key: string]: unknown };
  /** The project's files, by relative path. */
  files?: Record<string, string>;
}

export interface ScratchCodex extends AsyncDisposable {
  readonly model: ScriptedModel;
  /** A temporary folder that holds `home` and `cwd`, and is removed on close. */
  readonly root: string;
  readonly home: string;
  /** An empty project, but for `files`. */
  readonly cwd: string;
  /** Add these to Codex's environment. */
  readonly env: Record<string, string>;
  close(): Promise<void>;
}

/** A scripted model, a Codex home that uses it and calls nothing else, and a project folder. */
export async function scratchCodex(options: ScratchOptions = {}): Promise<ScratchCodex> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "codex-scratch-")));
  const [home, cwd] = [join(root, "codex-home"), join(root, "project")];
  await Promise.all([mkdir(home), mkdir(cwd)]);
  for (const [path, text] of Object.entries(options.files ?? {})) {
    await mkdir(dirname(join(cwd, path)), { recursive: true });
    await writeFile(join(cwd, path), text);
  }
  const model = await startScriptedModel(options.script);
  await writeFile(join(home, "config.toml"), offlineConfig(model.url, options));

  async function close(): Promise<void> {
    await model.close();
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
  // HOME too, or the user's own skills and shell profile would shape what the model is sent.
  const env = { CODEX_HOME: home, HOME: root, NO_PROXY: "127.0.0.1,localhost" };
  return { model, root, home, cwd, env, close, [Symbol.asyncDispose]: close };
}

/** The text of a `config.toml` that sends every call of Codex's to the scripted model at `url`. */
export function offlineConfig(
  url: string,
  options: Omit<ScratchOptions, "script" | "files"> = {},
): string {
  const { model = MODELS.plain, provider = "scripted", config } = options;
  return stringify({
    model,
    model_provider: provider,
    openai_base_url: url,
    chatgpt_base_url: url,
    check_for_update_on_startup: false,
    model_providers: {
      scripted: {
        name: "scripted",
        base_url: url,
        wire_api: "responses",
        request_max_retries: 0,
        stream_max_retries: 1,
      },
    },
    analytics: { enabled: false },
    feedback: { enabled: false },
    ...config,
    features: {
      plugins: false,
      apps: false,
      unbounded_connection_retries: false,
      ...config?.features,
    },
  });
}

/** Unsigned ChatGPT tokens, which Codex accepts while it talks only to the scripted model. */
export function fakeChatGptTokens(
  accountId: string = "account-1",
  expiresInSeconds?: number,
): {
  accessToken: string;
  chatgptAccountId: string;
  chatgptPlanType: string;
} {
  const claims = {
    jti: crypto.randomUUID(),
    exp: expiresInSeconds && Math.round(Date.now() / 1000) + expiresInSeconds,
    // Without a user id, Codex takes a refreshed token for another person's and fails the turn.
    "https://api.openai.com/auth": {
      chatgpt_account_id: accountId,
      chatgpt_user_id: "user-1",
      chatgpt_plan_type: "plus",
    },
  };
  const parts = [{ alg: "none" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  return {
    accessToken: `${parts.join(".")}.unsigned`,
    chatgptAccountId: accountId,
    chatgptPlanType: "plus",
  };
}
