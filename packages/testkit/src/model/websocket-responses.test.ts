import { on, once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { openThread } from "../../test/rig.ts";
import { cutsStream, rejects, runs, says, startScriptedModel, waits } from "../index.ts";

const user = (content) => ({ type: "message", role: "user", content });

async function connected(script) {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  const socket = new WebSocket(`${model.url.replace("http", "ws")}/responses`);
  const frames = on(socket, "message");
  await once(socket, "open");
  const send = (frame) => socket.send(JSON.stringify({ type: "response.create", ...frame }));
  async function next(type) {
    for (;;) {
      const event = JSON.parse((await frames.next()).value[0]);
      if (event.type === type) return event;
    }
  }
  return { model, socket, send, next };
}

test.each([
  ["websocket", {}],
  ["http", { webSocket: false }],
])("Codex uses %s, and each request has the whole conversation", async (transport, options) => {
  const script = [runs("echo heron"), says("One"), says("Two")];
  const { model, play } = await openThread({ ...options, script });
  await play();
  await play();
  const [first, second, third] = model.requests;
  expect(model.requests.map((request) => request.transport)).toEqual(Array(3).fill(transport));
  expect([third.toolOutputs, third.messages("assistant")]).toEqual([
    [expect.stringContaining("heron")],
    ["One"],
  ]);
  expect([second.extends(first), third.extends(second), first.extends(third)]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a warm-up takes no step and is no request, but its input starts the next", async () => {
  const { model, send, next } = await connected([says("Hi")]);
  send({ generate: false, input: [user("Warm")] });
  const { response } = await next("response.completed");
  send({ previous_response_id: response.id, input: [user("Go")] });
  expect((await next("response.output_text.delta")).delta).toBe("Hi");
  expect(model.requests.map((request) => request.messages("user"))).toEqual([["Warm", "Go"]]);
});

test("a request that continues an unknown response is refused", async () => {
  const { send, next } = await connected([says("Hi")]);
  send({ previous_response_id: "resp_gone", input: [] });
  expect(await next("error")).toMatchObject({
    status: 400,
    error: { code: "previous_response_not_found" },
  });
});

test("an interrupt ends the response, and the next request has only its finished items", async () => {
  const { model, send, next } = await connected([
    [says("Whole"), says(["Ha", "lf"], { midway: waits() })],
    says("Steered"),
  ]);
  send({ input: [user("Go")] });
  await next("response.output_item.done");
  send({ type: "response.interrupt" });
  const { response } = await next("response.incomplete");
  send({ previous_response_id: response.id, input: [user("Faster")] });
  await next("response.completed");
  expect(model.requests[1].messages("assistant")).toEqual(["Whole"]);
});

test("an HTTP error is an event with its status and headers, and a cut stream closes the socket", async () => {
  const { socket, send, next } = await connected([
    rejects(429, { code: "slow_down" }, { "retry-after": "1" }),
    cutsStream(),
  ]);
  send({ input: [] });
  expect(await next("error")).toMatchObject({
    status: 429,
    error: { code: "slow_down" },
    headers: { "retry-after": "1" },
  });
  send({ input: [] });
  await once(socket, "close");
});
