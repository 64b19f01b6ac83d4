import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODELS } from "@codex-harness/testkit";
import type { Contender, Target } from "./contender.ts";
import { importPeer } from "./peers.ts";

interface AiSdkProvider {
  createCodexAppServer(options: { defaultSettings: object }): {
    (model: string): {
      doStream(
        options: object,
      ): Promise<{ stream: AsyncIterable<{ type: string; delta: string }> }>;
    };
    close(): Promise<void>;
  };
}

interface CodexSdk {
  Codex: new (options: object) => {
    startThread(options: object): { run(prompt: string): Promise<{ finalResponse: string }> };
  };
}

/** In app-server mode, on one thread. It is called directly, so the `ai` package adds nothing to its time. */
export async function aiSdkProvider({ command, args, env, cwd }: Target): Promise<Contender> {
  const { createCodexAppServer } = await importPeer<AiSdkProvider>("ai-sdk-provider-codex-cli");
  // It takes no arguments for the server.
  const codexPath = join(cwd, "../server");
  const quoted = [command, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  writeFileSync(codexPath, `#!/bin/sh\nexec ${quoted.join(" ")}\n`, { mode: 0o700 });
  const provider = createCodexAppServer({
    defaultSettings: { codexPath, env, cwd, threadMode: "persistent", logger: false },
  });
  const model = provider(MODELS.code);
  return {
    async turn(text) {
      const prompt = [{ role: "user", content: [{ type: "text", text }] }];
      let reply = "";
      for await (const part of (await model.doStream({ prompt })).stream)
        if (part.type === "text-delta") reply += part.delta;
      return reply;
    },
    [Symbol.asyncDispose]: () => provider.close(),
  };
}

/** It starts a `codex exec` for each turn. */
export async function codexSdk({ command, env, cwd }: Target): Promise<Contender> {
  const { Codex } = await importPeer<CodexSdk>("@openai/codex-sdk");
  const codex = new Codex({ codexPathOverride: command, env: { ...process.env, ...env } });
  const thread = codex.startThread({ workingDirectory: cwd, skipGitRepoCheck: true });
  return {
    turn: async (prompt) => (await thread.run(prompt)).finalResponse,
    async [Symbol.asyncDispose]() {},
  };
}
