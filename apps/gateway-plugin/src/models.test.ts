import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import { MODELS, PIXEL_PNG, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { API_KEY, startGateway } from "../test/gateway.ts";

/** Codex knows it, and the gateway does not. */
const NEWER = "gpt-6.2-sol";

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { root, env }) {
      config.agents.defaults.models = { "openai/*": { agentRuntime: { id: "codex" } } };
      config.agents.entries = { main: { default: true }, newer: { model: `openai/${NEWER}` } };
      config.models.providers.openai.models.push({ id: NEWER, name: NEWER });
      config.tools = {
        media: {
          models: ["text-only", MODELS.code].map((model) => ({
            provider: "codex",
            model,
            capabilities: ["image"],
            prompt: "Say what you see.",
          })),
        },
      };
      // The real Codex, with a note of each start and of all that it is sent.
      const command = join(root, "noting-codex");
      const script = `#!/bin/bash\necho $$ >> "${root}/starts"\nexec "${findCodex(import.meta.filename)}" "$@" < <(tee -a "${root}/wire")`;
      writeFileSync(command, script, { mode: 0o755 });
      env.OPENCLAW_CODEX_APP_SERVER_BIN = command;
      config.plugins.entries["codex-harness"].config = {
        discovery: { timeoutMs: 60_000 },
      };
    },
  });
});
afterAll(() => gateway?.close());

const noted = (file, pattern) =>
  readFileSync(join(gateway.root, file), "utf8").match(pattern)?.length ?? 0;

test("before any turn, the pinned Codex's models are listed, and no server is started", async () => {
  const { models } = await gateway.rpc("models.list", { view: "all", refresh: true });
  expect(models).toContainEqual(
    expect.objectContaining({ provider: "openai", id: MODELS.code, name: "GPT-6.3-Astra" }),
  );
  expect(existsSync(join(gateway.root, "starts"))).toBe(false);
});

test("after one, the server that turns use lists them, once", async () => {
  const key = "agent:main:main";
  gateway.model.otherwise(says("Hello"));
  expect((await gateway.chat(key, "Hi")).text).toBe("Hello");
  await gateway.rpc("models.list", { view: "all", refresh: true });
  const listings = noted("wire", /"model\/list"/g);
  // The thread made two of its own, for the model's tool search and for its efforts.
  expect(listings).toBe(3);
  expect((await gateway.chat(key, "Again")).text).toBe("Hello");
  await gateway.rpc("models.list", { view: "all", refresh: true });
  expect(noted("wire", /"model\/list"/g)).toBe(listings);
  expect(noted("wire", /"turn\/start"/g)).toBe(2);
  expect(noted("starts", /\d+/g)).toBe(1);
});

test("a model newer than the gateway runs once its provider lists it", async () => {
  expect((await gateway.chat("agent:newer:main", "Hi")).text).toBe("Hello");
  expect(gateway.model.requests.at(-1).body.model).toBe(NEWER);
});

test("the first image model that can see describes an attachment for the turn", async () => {
  const before = gateway.model.requests.length;
  gateway.model.script(says("A red dot"), says("Nice dot"));
  const attachments = [
    { type: "image", mimeType: "image/png", fileName: "dot.png", content: PIXEL_PNG },
  ];
  expect((await gateway.chat("agent:main:image", "Look", { attachments })).text).toBe("Nice dot");
  const [look, turn] = gateway.model.requests.slice(before);
  expect(look).toMatchObject({
    model: MODELS.code,
    headers: { authorization: `Bearer ${API_KEY}` },
  });
  expect(look.messages("user").at(-1)).toContain("Say what you see.");
  expect(JSON.stringify(look.body)).toContain("data:image/png;base64,");
  expect(turn.messages("user").at(-1)).toContain("A red dot");
  expect(turn.threadId).not.toBe(look.threadId);
});
