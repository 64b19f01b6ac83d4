// A provider that is silent or out of reach, under the real Codex.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  compacts,
  executes,
  flakyProxy,
  MODELS,
  reviews,
  runs,
  says,
  spawns,
  thinks,
  uses,
  waits,
} from "@codex-harness/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventsOf, OLDEST_CODEX, reach, realCodex, untilTestEnds } from "../../test/rig.ts";
import { findTurn } from "../index.ts";

const SILENCE_MS = 1200;
const TIMED_OUT = { status: "failed", error: { kind: "timeout", source: "provider" } };
const UNREACHABLE = { status: "failed", error: { kind: "connection", source: "provider" } };
const RETRY_NOTICE = { message: expect.stringContaining("Trying once more") };

const impatient = (options) =>
  realCodex({ client: { provider: { silenceMs: SILENCE_MS } }, ...options });
const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);
const timesSaid = (request, text) =>
  request.messages("user").filter((each) => each === text).length;
const providerAt = (url) => ({ config: { "model_providers.scripted.base_url": url } });

describe.each([true, false])("with webSocket: %s", (webSocket) => {
  test("two silences fail the turn, by the provider's own idle limit, and the thread goes on", async () => {
    const { start, model } = await realCodex({ webSocket });
    model.otherwise(waits());
    const config = { "model_providers.scripted.stream_idle_timeout_ms": SILENCE_MS };
    const thread = await start({ config });
    const turn = thread.run("Go");
    const events = await eventsOf(turn);
    expect(await turn.result).toMatchObject(TIMED_OUT);
    expect(events).toContainEqual({ type: "waiting", on: "model" });
    expect(ofType(events, "notice")).toContainEqual(expect.objectContaining(RETRY_NOTICE));
    model.otherwise(says("Back"));
    expect((await thread.run("Well?").result).text).toBe("Back");
  });

  test("after a silence that follows a command, the same turn goes on and repeats nothing", async () => {
    const { start, model, cwd, codex } = await impatient({
      webSocket,
      script: [
        [uses({ input: 30 }), runs("echo once >> log; exec sleep 300", { yieldMs: 250 })],
        waits(),
        [uses({ input: 12 }), says("Done")],
      ],
    });
    const thread = await start({ sandbox: "workspace-write" });
    const turn = thread.run("Go", { clientMessageId: "ours" });
    const events = await eventsOf(turn);
    const [started, ...more] = ofType(events, "started");
    expect(await turn.result).toMatchObject({
      status: "completed",
      text: "Done",
      turnId: started.turnId,
      usage: { inputTokens: 42 },
    });
    expect([more.length, ofType(events, "input").length]).toEqual([0, 1]);
    expect(ofType(events, "notice")).toMatchObject([RETRY_NOTICE]);
    const [, silent, retry] = model.requests;
    expect(retry.extends(silent)).toBe(true);
    expect(timesSaid(retry, "Go")).toBe(1);
    expect(retry.messages("developer").at(-1)).toContain("not the user's wish");
    expect(readFileSync(join(cwd, "log"), "utf8")).toBe("once\n");
    const threadId = thread.id;
    const terminals = await codex.request("thread/backgroundTerminals/list", { threadId });
    expect(terminals.data).toHaveLength(1);
    expect(await findTurn(codex, { threadId, clientMessageId: "ours" })).toMatchObject({
      id: started.turnId,
      status: "completed",
      items: expect.arrayContaining([expect.objectContaining({ text: "Done" })]),
    });
  });

  test("a response that stalls while it reasons ends at Codex's second idle limit", async () => {
    const { start, model } = await realCodex({ webSocket });
    model.otherwise(thinks(undefined, { midway: waits() }));
    const config = {
      "model_providers.scripted.stream_idle_timeout_ms": SILENCE_MS,
      "model_providers.scripted.stream_max_retries": 100,
    };
    expect(await (await start({ config })).run("Go").result).toMatchObject(TIMED_OUT);
  });
});

test.each([
  ["the pinned Codex", {}],
  ["Codex 0.154.0", { command: OLDEST_CODEX, model: MODELS.plain }],
])("on %s, a retry keeps the turn's schema and its steers", async (_, options) => {
  const { start, model } = await impatient({ ...options, script: [waits()] });
  model.otherwise(says("{}"));
  const outputSchema = { type: "object", properties: {}, additionalProperties: false };
  const thread = await start();
  const turn = thread.run("Go", { outputSchema });
  await model.nextRequest();
  // A steer does not end a request whose response has not begun.
  const { delivered } = await turn.steer("Also this");
  expect(await turn.result).toMatchObject({ status: "completed", text: "{}", undelivered: [] });
  expect(await delivered).toBe(true);
  const last = model.requests.at(-1);
  expect([timesSaid(last, "Go"), timesSaid(last, "Also this")]).toEqual([1, 1]);
  expect(last.body.text.format.schema).toEqual(outputSchema);
});

test("a message that stalls is tried again, and Stop ends the second try", async () => {
  const { start } = await impatient({ script: [says(["Hal", "f"], { midway: waits() }), waits()] });
  const thread = await start();
  const turn = thread.run("Go");
  await reach(turn, ({ type }) => type === "notice");
  await turn.interrupt();
  expect(await turn.result).toMatchObject({ status: "interrupted" });
  expect(thread.busy).toBe(false);
});

test("a silent compaction is tried again, by hand or at a turn's start", async () => {
  const { start, model } = await impatient({ script: [says("One"), says("Two")] });
  model.scriptFor("compaction", waits(), compacts("A"), waits(), compacts("B"), waits(), waits());
  const thread = await start();
  await thread.run("First").result;
  // Codex compacts a thread that goes to a model of another family.
  const additionalContext = { rules: { kind: "application", value: "Be brief" } };
  const switching = () => thread.run("Second", { model: MODELS.plain, additionalContext });
  for (const turn of [thread.compact(), switching()]) {
    const [begun, ended, ...more] = await eventsOf(turn, "compaction");
    expect([ended, more]).toMatchObject([{ phase: "end", itemId: begun.itemId }, []]);
    expect((await turn.result).status).toBe("completed");
  }
  const last = model.requests.at(-1);
  expect(timesSaid(last, "Second")).toBe(1);
  expect(last.messages("developer").join()).toContain("Be brief");
  expect(await thread.compact().result).toMatchObject(TIMED_OUT);
});

test("a silent review is started again, unless it has run something", async () => {
  const { start, model } = await impatient();
  model.scriptFor("review", waits(), reviews("Fine"), [thinks(), runs("true")], waits());
  const thread = await start();
  const review = () => thread.review({ type: "custom", instructions: "Look" });
  const first = review();
  expect(await eventsOf(first, "message")).toMatchObject([{ text: "Fine" }]);
  expect(await first.result).toMatchObject({ status: "completed", text: "Fine" });
  expect(await review().result).toMatchObject({ ...TIMED_OUT, text: "" });
  expect(model.requests).toHaveLength(4);
});

test("a silent sub-agent is stopped, and the turn that waits for it keeps its answer", async () => {
  const { start, model } = await impatient({ script: [spawns("Help"), says("Parent")] });
  model.scriptFor("subAgent", waits());
  const turn = (await start()).run("Go", { waitForSubAgents: true });
  expect((await eventsOf(turn, "notice")).at(-1)).toMatchObject({
    message: expect.stringMatching(/sub-agent was stopped.*sent nothing/),
    lasting: true,
  });
  expect(await turn.result).toMatchObject({ status: "completed", text: "Parent" });
});

test("a slow but healthy turn is not cut", async () => {
  const LONG_MS = 2.5 * SILENCE_MS;
  const pause = (ms) => () => sleep(ms);
  async function trickles(reply) {
    for (let count = 0; count < 15; count++) {
      await sleep(LONG_MS / 15);
      reply.emit("response.output_text.delta", { delta: "." });
    }
  }
  const poll = `const { session_id } = await tools.exec_command({ cmd: "sleep 300", login: false, yield_time_ms: 250 });
await tools.write_stdin({ session_id, yield_time_ms: ${LONG_MS} })`;
  const slowSteps = [
    [[thinks(undefined, { midway: pause(LONG_MS) }), runs("true")]],
    [[says("Hm", { phase: "commentary", midway: trickles }), runs("true")]],
    [executes(`await new Promise((resolve) => setTimeout(resolve, ${LONG_MS}))`)],
    [executes(poll)],
    [executes(poll), { ephemeral: true }],
  ];
  const { start, model } = await impatient();
  model.otherwise(says("Done"));
  const threads = [];
  for (const [step, options] of slowSteps) {
    const thread = await start(options);
    model.whenever(
      ({ threadId, toolOutputs }) => threadId === thread.id && !toolOutputs.length,
      step,
    );
    threads.push(thread);
  }
  for (const turn of threads.map((thread) => thread.run("Go"))) {
    expect(await eventsOf(turn, "notice")).toEqual([]);
    expect((await turn.result).text).toBe("Done");
  }
});

test("a provider that refuses connections fails the turn, with that cause", async () => {
  const { start, model } = await realCodex({ client: { provider: { unreachableMs: 1000 } } });
  await model.close();
  const result = await (await start()).run("Go").result;
  expect(result).toMatchObject(UNREACHABLE);
  expect(result.error.message).toContain("(Connection refused");
});

test("a provider whose packets are dropped fails the turn, though Codex says nothing", async () => {
  // A listener that accepts nothing, once its backlog is full, leaves each new connection unanswered.
  const listener = spawn(process.execPath, [
    "-e",
    `const server = require("node:net").createServer();
    server.listen({ host: "127.0.0.1", port: 0, backlog: 1 }, () => {
      require("node:fs").writeSync(1, String(server.address().port));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
      process.exit();
    });`,
  ]);
  const port = Number((await once(listener.stdout, "data"))[0]);
  const backlog = [1, 2, 3].map(() => connect(port, "127.0.0.1").on("error", () => {}));
  onTestFinished(() => void (listener.kill(), backlog.map((socket) => socket.destroy())));
  const { start } = await realCodex({ client: { provider: { unreachableMs: 1000 } } });
  const thread = await start(providerAt(`http://127.0.0.1:${port}/v1`));
  expect(await thread.run("Go").result).toMatchObject(UNREACHABLE);
});

test("a short outage is ridden out", async () => {
  const { start, model } = await realCodex({ script: [says("Back")] });
  const gone = await flakyProxy(model.url);
  await gone.close();
  const network = untilTestEnds(await flakyProxy(gone.url));
  const turn = (await start(providerAt(`${network.url.replace("ws", "http")}/v1`))).run("Go");
  await reach(turn, ({ on }) => on === "retry");
  network.pointAt(model.url);
  expect(await turn.result).toMatchObject({ status: "completed", text: "Back" });
});

test("a limit that is no positive number is refused", async () => {
  const client = { provider: { silenceMs: 0 } };
  await expect(realCodex({ client })).rejects.toMatchObject({ kind: "invalid" });
});
