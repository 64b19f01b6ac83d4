// A gateway whose replies go through the message tool.
import { calls, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGateway } from "../test/gateway.ts";

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config) {
      config.messages = { visibleReplies: "message_tool" };
    },
  });
});
afterAll(() => gateway?.close());

test("only what the message tool sends is seen, and once", async () => {
  const session = "agent:main:main";
  gateway.model.script(
    calls("message", { action: "send", message: "For the chat" }, "openclaw"),
    says("Private thought"),
  );
  const outcome = await gateway.chat(session, "Go");
  expect(JSON.stringify(outcome)).not.toContain("Private");
  const said = (await gateway.history(session)).filter((line) => /^assistant: ./.test(line));
  expect(said).toEqual(["assistant: For the chat"]);
});
