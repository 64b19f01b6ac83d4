// The steps that the client's own tests do not already play against the real Codex.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import {
  callsMcp,
  compacts,
  fakeAppServer,
  listeningCodex,
  MODELS,
  reviews,
  says,
  scratchCodex,
  stubMcpServer,
} from "./index.ts";

const command = createRequire(import.meta.url).resolve("@openai/codex/bin/codex.js");

async function dial({ url, authToken }) {
  const socket = new WebSocket(url, { headers: { Authorization: `Bearer ${authToken}` } });
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  socket.on("message", (data: Buffer) => {
    const frame = JSON.parse(String(data));
    socket.emit(`frame ${frame.method ?? frame.id}`, frame);
  });
  const next = async (key) => (await once(socket, `frame ${key}`))[0];
  const request = (method, params) => (
    socket.send(JSON.stringify({ id: method, method, params })),
    next(method)
  );
  await request("initialize", { clientInfo: { name: "test", version: "0" } });
  return { request, next };
}

async function openThread(options) {
  const scratch = await scratchCodex(options);
  onTestFinished(() => scratch.close());
  const server = await listeningCodex(scratch, { command, transport: "websocket" });
  onTestFinished(() => server.close());
  const { request, next } = await dial(server);
  const { result } = await request("thread/start", {
    cwd: scratch.cwd,
    sandbox: "danger-full-access",
    approvalPolicy: "never",
  });
  const play = async (method = "turn/start", params = { input: [{ type: "text", text: "Go" }] }) =>
    (
      await Promise.all([
        next("turn/completed"),
        request(method, { threadId: result.thread.id, ...params }),
      ])
    )[0].params.turn;
  return { model: scratch.model, play, request };
}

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
