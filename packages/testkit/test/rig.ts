// The testkit works with any client, so its tests speak to the real Codex without ours.
import { once } from "node:events";
import { createRequire } from "node:module";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { listeningCodex, scratchCodex } from "../src/index.ts";

const command = createRequire(import.meta.url).resolve("@openai/codex/bin/codex.js");

export async function dial({ url, authToken }) {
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
  await request("initialize", {
    clientInfo: { name: "test", version: "0" },
    capabilities: { experimentalApi: true },
  });
  return { request, next };
}

export async function openThread(options) {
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
  return { ...scratch, threadId: result.thread.id, play, request };
}
