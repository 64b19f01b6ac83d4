import { connect } from "@codex-harness/client";
import {
  compacts,
  cutsStream,
  MODELS,
  PIXEL_PNG,
  runs,
  says,
  scratchCodex,
  spawns,
  thinks,
  waits,
} from "@codex-harness/testkit";
import { expect, onTestFinished, test } from "vitest";
import { ModelRequestCapture } from "./index.ts";

async function capturing(options) {
  const resources = new AsyncDisposableStack();
  onTestFinished(() => resources.disposeAsync());
  const { env, cwd, model } = resources.use(await scratchCodex({ provider: "openai", ...options }));
  const capture = resources.use(new ModelRequestCapture());
  const credential = { type: "apiKey", apiKey: "sk-test-0123456789" };
  const codex = resources.use(await connect({ env: { ...env, ...capture.env }, credential }));
  const thread = await codex.startThread({ cwd });
  const take = (mask = (text) => text) =>
    capture.take(thread.id, mask).map(({ message }) => message);
  return { codex, thread, model, take };
}

/** Codex's record of a response gives each item an id and all of its fields, which a script may not. */
const comparable = ({ input, ...rest }) => ({
  ...rest,
  input: input.map(({ id: _, content, ...item }) => ({ ...item, ...(content && { content }) })),
});

test.each([
  ["websocket", MODELS.code],
  ["websocket", MODELS.plain],
  ["http", MODELS.code],
])("over %s on %s, each captured request is all that the model saw", async (transport, id) => {
  const { codex, thread, model, take } = await capturing({
    model: id,
    webSocket: transport === "websocket",
    script: [[thinks("Hm"), runs("echo heron")], says("1"), says("2"), cutsStream()],
  });
  model.otherwise(says("More"));
  model.scriptFor("compaction", compacts("Summary"));
  const taken = [];
  const image = { type: "image", data: PIXEL_PNG, mimeType: "image/png" };
  for (const input of [["One", image], "Two", "Three"]) {
    await thread.run(input).result;
    taken.push(...take());
  }
  await thread.close();
  const resumed = await codex.resumeThread(thread.id);
  await resumed.run("Four").result;
  await resumed.compact().result;
  await resumed.run("Five").result;
  taken.push(...take());

  expect(model.requests.map((request) => request.transport)).toEqual(Array(8).fill(transport));
  // Codex traces a compaction's conversation, but not the body that it makes of it.
  const [compaction] = taken.splice(6, 1);
  expect(compaction.input.at(-1).type).toBe("compaction_trigger");
  expect(JSON.stringify(compaction.input)).toMatch(/heron.*Four/);
  expect(taken.map(comparable)).toEqual(
    model.requests.filter(({ caller }) => caller === "main").map(({ body }) => comparable(body)),
  );
  expect(take()).toEqual([]);
});

test("a sub-agent's requests, and one that a steer cut short, keep their own pasts", async () => {
  const { thread, model, take } = await capturing({
    script: [spawns("Help"), [thinks("Hm"), says(["A", "B"], { midway: waits() })]],
  });
  model.scriptFor("subAgent", runs("echo egret"), says("Helped"));
  model.otherwise(says("Done"));
  const turn = thread.run("Go", { waitForSubAgents: true });
  for await (const event of turn)
    if (event.type === "text" && event.delta === "A") await turn.steer("Faster");

  const byThread = (bodies) =>
    Object.groupBy(bodies.map(comparable), (body) => body.client_metadata.thread_id);
  const seen = byThread(model.requests.map(({ body }) => body));
  expect(Object.keys(seen)).toHaveLength(2);
  expect(byThread(take())).toEqual(seen);
});

test.each([true, false])(
  "with webSocket %s, what every request repeats is masked once and held once",
  async (webSocket) => {
    const { thread, take } = await capturing({
      webSocket,
      script: [runs("true"), runs("true"), says("Done")],
    });
    await thread.run("heron").result;
    let masked = 0;
    const requests = take((text) => (text === "heron" ? `bird ${++masked}` : text));
    const prompts = requests.map(({ input }) => input.findLast(({ role }) => role === "user"));
    expect(prompts.map(({ content }) => content[0].text)).toEqual(Array(3).fill("bird 1"));
    expect(new Set(prompts).size).toBe(1);
  },
);
