import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  calls,
  callsDirectly,
  compacts,
  cutsStream,
  draws,
  fails,
  fakeChatGptTokens,
  judges,
  MODELS,
  plans,
  runs,
  says,
  spawns,
  uses,
  waits,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { eventsOf, reach, realCodex } from "../../test/rig.ts";
import { storedEvents, tool } from "../index.ts";

describe("which message is the answer", () => {
  test.each([
    [
      "the last of several without a phase",
      [says("First", { phase: null }), says("Last", { phase: null })],
      "Last",
    ],
    [
      "not commentary that follows it",
      [says("Answer"), says("Aside", { phase: "commentary" })],
      "Answer",
    ],
    ["both of two final answers", [says("First"), says("Second")], "First\n\nSecond"],
    ["not an empty message", [says("Answer"), says("")], "Answer"],
    ["nothing, if there was only commentary", [says("Aside", { phase: "commentary" })], ""],
  ])("%s", async (_, step, text) => {
    const { start } = await realCodex({ script: [step] });
    expect(await (await start()).run("Go").result).toMatchObject({ status: "completed", text });
  });

  test("an answer that a retry gives again, once", async () => {
    const { start } = await realCodex({
      script: [
        [says("First"), cutsStream()],
        [says("First"), says("Second")],
      ],
    });
    expect((await (await start()).run("Go").result).text).toBe("First\n\nSecond");
  });

  test("only what follows a steer", async () => {
    const { start } = await realCodex({
      script: [[says("First"), says("Second"), waits()], says("Third")],
    });
    const turn = (await start()).run("Go");
    await reach(turn, ({ text }) => text === "Second");
    await turn.steer("And?");
    expect((await turn.result).text).toBe("Third");
  });

  test("the last alone, under an output schema", async () => {
    const both = [says('{"count":1}'), says('{"count":2}')];
    const { start } = await realCodex({ script: [both, both] });
    const thread = await start();
    const output = z.object({ count: z.number() });
    expect((await thread.run("Go", { output }).result).output).toEqual({ count: 2 });
    const outputSchema = z.toJSONSchema(output);
    expect((await thread.run("Go", { outputSchema }).result).text).toBe('{"count":2}');
  });

  test("not an async message, which is delivered while the turn goes on", async () => {
    const { start } = await realCodex({
      model: MODELS.code,
      config: { features: { send_message_to_user_async: true, defer_async_user_messaging: false } },
      script: [
        callsDirectly("send_message_to_user_async", { message: "Halfway" }),
        says("Aside", { phase: "commentary" }),
      ],
    });
    const turn = (await start()).run("Go");
    expect((await eventsOf(turn, "message"))[0]).toMatchObject({ phase: "async", text: "Halfway" });
    expect((await turn.result).text).toBe("");
  });

  test("the retry of a cut stream, once", async () => {
    // On a WebSocket, Codex does not tell of its first retry.
    const { start } = await realCodex({
      webSocket: false,
      script: [says(["Hal", "f"], { midway: cutsStream() }), says("Whole")],
    });
    const turn = (await start()).run("Go");
    const events = await eventsOf(turn);
    expect(events.filter(({ type }) => type === "waiting").map(({ on }) => on)).toEqual([
      "model",
      "retry",
      "model",
    ]);
    expect(events.filter(({ type }) => type === "message")).toMatchObject([{ text: "Whole" }]);
    expect((await turn.result).text).toBe("Whole");
  });
});

test("cache writes are counted", async () => {
  const { start } = await realCodex({
    script: [
      [uses({ cacheWrite: 60 }), runs("true")],
      [uses({ cacheWrite: 7 }), says("Done")],
    ],
  });
  expect((await (await start()).run("Go").result).usage.cacheWriteInputTokens).toBe(67);
});

test("citation marks are in no delta, message or stored turn", async () => {
  const deltas = ["Paris.\uE200ci", "te\uE202turn0", "search1\uE201 An icon: ", "\uE200"];
  const clean = "Paris. An icon: \uE200";
  const { start, codex } = await realCodex({ script: [says(deltas)] });
  const turn = (await start()).run("Go");
  const events = await eventsOf(turn);
  const { text, threadId } = await turn.result;
  const { data } = await codex.request("thread/turns/list", { threadId, itemsView: "full" });
  expect(text).toBe(clean);
  for (const each of [events, storedEvents(threadId, data[0])]) {
    expect(each.flatMap(({ delta }) => delta ?? []).join("")).toBe(clean);
    expect(each.filter(({ type }) => type === "message")).toMatchObject([{ text: clean }]);
  }
});

test("usage stays right after a context overflow and the compaction that follows", async () => {
  const { start, model } = await realCodex({
    script: [says("One"), fails("context_length_exceeded"), [uses({ input: 500 }), says("Three")]],
  });
  model.scriptFor("compaction", [uses({ input: 40 }), compacts("Summary")]);
  const thread = await start();
  await thread.run("1").result;
  expect((await thread.run("2").result).usage.totalTokens).toBe(0);
  const turn = thread.run("3");
  expect(await eventsOf(turn, "compaction")).toMatchObject([{ phase: "start" }, { phase: "end" }]);
  expect((await turn.result).usage).toMatchObject({ inputTokens: 540, contextTokens: 510 });
});

test("a turn waits for a compaction that was started by a raw request", async () => {
  const release = Promise.withResolvers();
  const { codex, start, model } = await realCodex({ script: [says("One"), says("Two")] });
  model.scriptFor("compaction", [waits(release.promise), compacts("Summary")]);
  const thread = await start();
  await thread.run("1").result;
  await Promise.all([
    model.nextRequest(),
    codex.request("thread/compact/start", { threadId: thread.id }),
  ]);
  const turn = thread.run("2");
  expect(await reach(turn, () => true)).toEqual({ type: "waiting", on: "thread" });
  release.resolve();
  expect(await turn.result).toMatchObject({ status: "completed", text: "Two" });
});

test("the request timeout does not bound a turn, and the caller's deadline is named", async () => {
  const { start } = await realCodex({
    client: { requestTimeoutMs: 2000 },
    script: [[() => new Promise((resolve) => setTimeout(resolve, 2200)), says("Slow")], waits()],
  });
  const thread = await start();
  expect((await thread.run("Go").result).text).toBe("Slow");
  expect(await thread.run("Go", { signal: AbortSignal.timeout(100) }).result).toMatchObject({
    status: "interrupted",
    error: { kind: "timeout" },
  });
});

test("a turn that is stopped before its place comes, or is empty, never reaches the model", async () => {
  const { start, model } = await realCodex({ script: [says("Only")] });
  const thread = await start();
  const turns = [
    thread.run("a"),
    thread.run("b"),
    thread.run("c", { signal: AbortSignal.abort() }),
    thread.run(" "),
  ];
  await turns[1].interrupt();
  expect(await Promise.all(turns.map((turn) => turn.result))).toMatchObject([
    { status: "completed" },
    { status: "interrupted" },
    { status: "interrupted" },
    { status: "failed", error: { kind: "invalid" } },
  ]);
  expect(model.requests).toHaveLength(1);
});

test("an approval that is still open is withdrawn by an interrupt", async () => {
  const asked = Promise.withResolvers();
  const { start } = await realCodex({ script: [runs("touch marker", { escalate: "Why not" })] });
  const handlers = {
    "item/commandExecution/requestApproval": (_, { signal }) =>
      new Promise(() => asked.resolve(signal)),
  };
  const turn = (await start()).run("Go", { handlers });
  await reach(turn, (event) => event.on === "approval");
  const signal = await asked.promise;
  await turn.interrupt();
  expect(signal.aborted).toBe(true);
});

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("a plan and a reviewer's verdict are events", async () => {
    const rig = await realCodex({
      model,
      config: { tools: { update_plan: { enabled: true } } },
      script: [
        plans({ Look: "in_progress" }),
        runs("touch marker", { escalate: "Why not" }),
        says("Done"),
      ],
    });
    rig.model.scriptFor("guardian", judges("deny", "Too bold"));
    const events = await eventsOf(
      (await rig.start({ approvalsReviewer: "auto_review" })).run("Go"),
    );
    expect(events).toContainEqual({
      type: "plan",
      steps: [{ step: "Look", status: "inProgress" }],
    });
    expect(events).toContainEqual(
      expect.objectContaining({ type: "review", status: "denied", rationale: "Too bold" }),
    );
    expect(existsSync(join(rig.cwd, "marker"))).toBe(false);
  });

  test("a generated image is a media event, even with no text", async () => {
    const credential = { type: "chatgpt", profile: "p", tokens: async () => fakeChatGptTokens() };
    const { start } = await realCodex({
      model,
      provider: "openai",
      client: { credential },
      script: [draws("A dot"), []],
    });
    const [media] = await eventsOf((await start()).run("Draw"), "media");
    expect(readFileSync(media.path).subarray(1, 4).toString()).toBe("PNG");
  });

  test("a sub-agent's answer is not the turn's, and its approval reaches the thread after the turn", async () => {
    const [release, asked] = [Promise.withResolvers(), Promise.withResolvers()];
    const rig = await realCodex({ model, script: [spawns("Help"), says("Parent")] });
    rig.model.scriptFor(
      "subAgent",
      [says("Child"), waits(release.promise), runs("true", { escalate: "Why not" })],
      says("Child"),
    );
    const thread = await rig.start({
      handlers: { "item/commandExecution/requestApproval": (params) => asked.resolve(params) },
    });
    const turn = thread.run("Go");
    expect((await eventsOf(turn, "text")).map(({ delta }) => delta)).toEqual(["Parent"]);
    expect(await turn.result).toMatchObject({ status: "completed", text: "Parent" });
    release.resolve();
    expect((await asked.promise).threadId).not.toBe(thread.id);
  });

  test("a turn can wait for its sub-agents, and reports their tools", async () => {
    const release = Promise.withResolvers();
    const rig = await realCodex({ model, script: [spawns("Help"), says("Parent")] });
    rig.model.scriptFor("subAgent", [waits(release.promise), runs("echo child")], says("Child"));
    const turn = (await rig.start()).run("Go", { waitForSubAgents: true });
    await reach(turn, (event) => event.on === "subAgents");
    release.resolve();
    expect((await eventsOf(turn, "tool")).at(-1)).toMatchObject({
      output: "child\n",
      subAgent: expect.any(String),
    });
    expect(await turn.result).toMatchObject({ status: "completed", text: "Parent" });
  });

  test("an interrupt stops a sub-agent and its command", async () => {
    const rig = await realCodex({ model, script: [spawns("Help"), waits()] });
    rig.model.scriptFor("subAgent", runs("sleep 303"));
    const turn = (await rig.start()).run("Go");
    const { subAgent: threadId } = await reach(turn, (event) => event.kind === "command");
    await turn.interrupt();
    expect((await rig.codex.request("thread/read", { threadId })).thread.status.type).toBe("idle");
    expect((await rig.codex.request("thread/backgroundTerminals/list", { threadId })).data).toEqual(
      [],
    );
  });
});

test("a code-mode sub-agent calls the thread's tools", async () => {
  const { start, model } = await realCodex({
    model: MODELS.code,
    script: [spawns("Help"), says("Parent")],
  });
  model.scriptFor("subAgent", calls("ping", {}, "host"), says("Child"));
  const ping = tool({ name: "ping", description: "Pings", input: z.object({}), run: () => "pong" });
  await (await start({ tools: [ping] })).run("Go", { waitForSubAgents: true }).result;
  expect(
    model.requests.findLast(({ caller }) => caller === "subAgent").toolOutputs.at(-1),
  ).toContain("pong");
});
