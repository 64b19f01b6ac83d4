// The steps that the client's own tests do not already play against the real Codex.
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dial, openThread } from "../test/rig.ts";
import {
  callsMcp,
  compacts,
  fakeAppServer,
  MODELS,
  reviews,
  says,
  scratchCodex,
  stubMcpServer,
} from "./index.ts";

describe.each(Object.entries(MODELS))("in the %s tool style", (toolStyle, model) => {
  test("an MCP tool is called", async () => {
    const thread = await openThread({
      model,
      config: { mcp_servers: { stub: stubMcpServer() } },
      script: [callsMcp("stub", "echo", { text: "heron" }), says("Done")],
    });
    await thread.play();
    expect(thread.model.requests.at(-1)).toMatchObject({
      toolStyle,
      toolOutputs: [expect.stringContaining("heron")],
    });
  });
});

test.each(["scripted", "openai"])(
  "a compaction's summary is kept, on the %s provider",
  async (provider) => {
    const { model, play, request } = await openThread({
      provider,
      script: [says("One"), says("Two")],
    });
    await request("account/login/start", { type: "apiKey", apiKey: "dummy" });
    model.scriptFor("compaction", compacts("the-summary"));
    await play();
    expect((await play("thread/compact/start", {})).status).toBe("completed");
    await play();
    expect(JSON.stringify(model.requests.at(-1).body)).toContain("the-summary");
  },
);

test("a review plays its own script", async () => {
  const { model, play } = await openThread();
  model.scriptFor("review", reviews("Looks fine"));
  const turn = await play("review/start", { target: { type: "custom", instructions: "Look" } });
  expect(turn).toMatchObject({ status: "completed", items: [{ text: "Looks fine" }] });
});

test("a script that runs out fails the turn and says so", async () => {
  const { play } = await openThread();
  expect((await play()).error.message).toContain("no step left");
});

test("a scratch home is gone once closed", async () => {
  const scratch = await scratchCodex({ files: { "src/a.txt": "a" } });
  expect(existsSync(`${scratch.cwd}/src/a.txt`)).toBe(true);
  await scratch.close();
  expect(existsSync(scratch.root)).toBe(false);
});

test("the fake refuses an unknown method in Codex's words", async () => {
  await using fake = await fakeAppServer();
  const { request } = await dial(fake);
  expect((await request("no/such", {})).error).toEqual({
    code: -32600,
    message: "Invalid request: unknown variant `no/such`",
  });
});
