import { MODELS, PIXEL_PNG, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { API_KEY, startGateway } from "../test/gateway.ts";

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config) {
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
    },
  });
});
afterAll(() => gateway?.close());

test("the first image model that can see describes an attachment for the turn", async () => {
  gateway.model.script(says("A red dot"), says("Nice dot"));
  const attachments = [
    { type: "image", mimeType: "image/png", fileName: "dot.png", content: PIXEL_PNG },
  ];
  expect((await gateway.chat("agent:main:main", "Look", { attachments })).text).toBe("Nice dot");
  const [look, turn] = gateway.model.requests;
  expect(look).toMatchObject({
    model: MODELS.code,
    headers: { authorization: `Bearer ${API_KEY}` },
  });
  expect(look.messages("user").at(-1)).toContain("Say what you see.");
  expect(JSON.stringify(look.body)).toContain("data:image/png;base64,");
  expect(turn.messages("user").at(-1)).toContain("A red dot");
  expect(turn.threadId).not.toBe(look.threadId);
});
