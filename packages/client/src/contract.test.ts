// What the client promises, on the real Codex over every transport. Only the model is scripted.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  calls,
  MODELS,
  patches,
  PIXEL_PNG,
  rejects,
  runs,
  says,
  thinks,
  uses,
  waits,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { eventsOf, OLDEST_CODEX, reach, realCodex, TRANSPORTS } from "../test/rig.ts";
import { tool } from "./index.ts";

const TARGETS = [
  ...TRANSPORTS.map((transport) => ({ name: `the pinned Codex over ${transport}`, transport })),
  // It is older than the code-mode model, and would give that no patch tool.
  {
    name: "Codex 0.154.0 over stdio",
    command: OLDEST_CODEX,
    version: "0.154.0",
    model: MODELS.plain,
  },
];

const add = tool({
  name: "add",
  description: "Adds two numbers",
  input: z.object({ a: z.number(), b: z.number() }),
  run: ({ a, b }) => `sum=${a + b}`,
});

describe.each(TARGETS)("$name", ({ name: _, version, ...target }) => {
  const rig = (options) => realCodex({ ...target, ...options });

  test("a turn streams its events and ends in the answer", async () => {
    const { codex, start } = await rig({
      script: [
        [thinks("Hm."), says("Looking.", { phase: "commentary" }), says(["Hel", "lo\u2028é"])],
      ],
    });
    const { PINNED_CODEX_VERSION } = await import("@codex-harness/protocol");
    expect(codex.version).toBe(version ?? PINNED_CODEX_VERSION);
    const thread = await start();
    const turn = thread.run("Hi");
    const events = await eventsOf(turn);
    const deltas = (matches) =>
      events
        .filter(matches)
        .map((event) => event.delta)
        .join("");
    expect(deltas((event) => event.type === "text" && event.phase === "answer")).toBe(
      "Hello\u2028é",
    );
    expect(deltas((event) => event.type === "reasoning")).toBe("Hm.");
    expect(await turn.result).toMatchObject({
      status: "completed",
      text: "Hello\u2028é",
      threadId: thread.id,
    });
  });

  test("usage is each turn's own, across a reconnect too", async () => {
    const tokens = uses({ input: 1000, cached: 800, output: 5 });
    const { codex, start, reconnect } = await rig({
      script: [
        [tokens, runs("true")],
        [tokens, says("1")],
        [tokens, says("2")],
        [tokens, says("3")],
      ],
    });
    const thread = await start();
    const one = {
      inputTokens: 1000,
      cachedInputTokens: 800,
      totalTokens: 1005,
      contextTokens: 1005,
    };
    expect((await thread.run("a").result).usage).toMatchObject({
      inputTokens: 2000,
      contextTokens: 1005,
    });
    expect((await thread.run("b").result).usage).toMatchObject(one);
    await thread.close();
    await codex.close();
    const resumed = await (await reconnect()).resumeThread(thread.id);
    expect((await resumed.run("c").result).usage).toMatchObject(one);
  });

  test("a resumed thread has its history and its tools, on another model", async () => {
    const { codex, start, reconnect, model } = await rig({
      script: [says("Noted."), calls("add", { a: 1, b: 2 }, "host"), says("3")],
    });
    const thread = await start({ tools: [add] });
    await thread.run("The word is heron").result;
    await thread.close();
    await codex.close();
    const resumed = await (
      await reconnect()
    ).resumeThread(thread.id, { tools: [add], model: "my-own-model" });
    expect(await resumed.run("Add").result).toMatchObject({ status: "completed", text: "3" });
    const request = model.requests.at(-1);
    expect(request.model).toBe("my-own-model");
    expect(request.messages("user")).toContain("The word is heron");
    expect(request.toolOutputs).toEqual(["sum=3"]);
  });

  test("commands and patches change real files, and are reported", async () => {
    const { start, cwd } = await rig({
      script: [
        runs("echo one > a; echo out; exit 3"),
        patches("*** Add File: b\n+two"),
        says("Done"),
      ],
    });
    const events = await eventsOf((await start({ sandbox: "workspace-write" })).run("Go"), "tool");
    expect(events.filter((event) => event.phase === "end")).toMatchObject([
      { kind: "command", status: "failed", exitCode: 3, output: "out\n" },
      {
        kind: "patch",
        status: "completed",
        input: { edits: [{ path: join(cwd, "b"), change: "add" }] },
      },
    ]);
    expect(["a", "b"].map((file) => readFileSync(join(cwd, file), "utf8"))).toEqual([
      "one\n",
      "two\n",
    ]);
  });

  test.each([
    ["nobody handles", undefined, false],
    ["a handler accepts", () => ({ decision: "accept" }), true],
    ["a handler throws on", () => Promise.reject(new Error("no terminal")), false],
    ["a handler ignores", () => undefined, false],
  ])("an approval that %s", async (_title, handler, allowed) => {
    const { start, cwd } = await rig({
      script: [runs("touch marker", { escalate: "Needs to write" }), says("Over")],
    });
    const thread = await start({ handlers: { "item/commandExecution/requestApproval": handler } });
    expect(await thread.run("Go").result).toMatchObject({ status: "completed", text: "Over" });
    expect(existsSync(join(cwd, "marker"))).toBe(allowed);
  });

  test("structured output is asked for, parsed and checked", async () => {
    const { start, model } = await rig({
      script: [says('{"count":2}'), says('{"count":"two"}'), says("plain")],
    });
    const thread = await start();
    const output = z.object({ count: z.number() });
    expect(await thread.run("Count", { output }).result).toMatchObject({
      status: "completed",
      output: { count: 2 },
    });
    expect(model.requests[0].body.text.format.schema).toMatchObject({
      required: ["count"],
      additionalProperties: false,
    });
    expect(await thread.run("Again", { output }).result).toMatchObject({
      status: "failed",
      text: '{"count":"two"}',
      error: { kind: "invalid", message: expect.stringContaining("count") },
    });
    expect((await thread.run("Chat").result).status).toBe("completed");
    expect(model.requests[2].body.text?.format).toBeUndefined();
  });

  test("images reach the model, from memory and from a file", async () => {
    const { start, model, cwd } = await rig({ script: [says("Two dots")] });
    const path = join(cwd, "dot.png");
    writeFileSync(path, PIXEL_PNG, "base64");
    await (
      await start()
    ).run([
      "Look",
      { type: "image", data: PIXEL_PNG, mimeType: "image/png" },
      { type: "localImage", path },
    ]).result;
    expect(
      model.requests[0].body.input.at(-1).content.filter((part) => part.type === "input_image"),
    ).toHaveLength(2);
  });

  test("a steer reaches the model once, and is refused after the turn", async () => {
    const [called, release] = [Promise.withResolvers(), Promise.withResolvers()];
    const slow = tool({
      name: "slow",
      description: "Waits",
      input: z.object({}),
      run: () => (called.resolve(), release.promise),
    });
    const { start, model } = await rig({ script: [calls("slow", {}, "host"), says("Blue it is")] });
    const turn = (await start({ tools: [slow] })).run("Paint it");
    await called.promise;
    const { delivered } = await turn.steer("Make it blue");
    release.resolve("ok");
    expect(await turn.result).toMatchObject({ text: "Blue it is", undelivered: [] });
    expect(await delivered).toBe(true);
    expect(
      model.requests
        .at(-1)
        .messages("user")
        .filter((text) => text === "Make it blue"),
    ).toHaveLength(1);
    await expect(turn.steer("Too late")).rejects.toMatchObject({ kind: "not-found" });
  });

  test("an interrupt sent the moment Codex accepts the turn still stops it", async () => {
    let onAccepted;
    const tap = ({ message }) => message.result?.turn && onAccepted?.();
    const { start, model } = await rig({ script: [says("Stored")], client: { tap } });
    const thread = await start();
    await thread.run("The race needs a stored thread").result;
    model.otherwise(waits());
    for (let round = 0; round < 5; round++) {
      const turn = thread.run("Go");
      onAccepted = () => void Promise.all([turn.interrupt(), turn.interrupt()]);
      expect(await turn.result).toMatchObject({
        status: "interrupted",
        turnId: expect.any(String),
      });
    }
    onAccepted = undefined;
    model.otherwise(says("Still here"));
    expect((await thread.run("Well?").result).text).toBe("Still here");
  });

  test("an interrupt ends the turn's command, and spares an earlier turn's", async () => {
    const { codex, start } = await rig({
      script: [runs("sleep 301", { yieldMs: 250 }), says("Serving"), runs("sleep 302")],
    });
    const thread = await start();
    await thread.run("Start the server").result;
    const turn = thread.run("Go");
    await reach(turn, (event) => event.type === "tool");
    await turn.interrupt();
    expect((await turn.result).status).toBe("interrupted");
    const terminals = await Array.fromAsync(
      codex.list("thread/backgroundTerminals/list", { threadId: thread.id }),
    );
    expect(terminals.map(({ command }) => command)).toEqual(["sleep 301"]);
  });

  test("turns asked for at once run in order, and none steers another", async () => {
    const { start, model } = await rig();
    model.otherwise((reply) => reply.play(says(`re: ${reply.request.messages("user").at(-1)}`)));
    const [first, second] = await Promise.all([start(), start()]);
    const turns = [first.run("a"), first.run("b"), second.run("x"), first.run("c")];
    const results = await Promise.all(turns.map((turn) => turn.result));
    expect(results.map(({ text }) => text)).toEqual(["re: a", "re: b", "re: x", "re: c"]);
  });

  test("a failed turn is a value, and the thread goes on", async () => {
    const refused = rejects(401, { message: "Bad key" });
    const { start, model } = await rig();
    const thread = await start();
    model.otherwise(refused);
    expect(await thread.run("Hi").result).toMatchObject({
      status: "failed",
      error: { kind: "auth", message: expect.stringContaining("Bad key") },
    });
    model.otherwise(says("Back"));
    expect((await thread.run("Hi").result).text).toBe("Back");
  });

  test("requests are answered, paged, and fail with a kind", async () => {
    const { codex } = await rig();
    const { data } = await codex.request("model/list", {});
    expect(data.length).toBeGreaterThan(2);
    expect(await Array.fromAsync(codex.list("model/list", { limit: 2 }))).toEqual(data);
    await expect(codex.request("no/such", {})).rejects.toMatchObject({
      kind: "unsupported",
      message: expect.stringContaining("unsupported by this Codex app-server"),
    });
    await expect(codex.request("thread/start", { sandbox: "sandy" })).rejects.toMatchObject({
      kind: "invalid",
      code: -32600,
    });
    await expect(codex.resumeThread(crypto.randomUUID())).rejects.toMatchObject({
      kind: "not-found",
    });
    await expect(codex.request("config/mcpServer/reload")).resolves.toEqual({});
  });

  test("a burst of 1,500 requests is answered in full", async () => {
    const { codex } = await rig();
    const answers = await Promise.all(
      Array.from({ length: 1500 }, () => codex.request("thread/loaded/list")),
    );
    expect(answers.filter(({ data }) => Array.isArray(data))).toHaveLength(1500);
  });

  test("closing fails the running turn and every later request", async () => {
    const { codex, start, model } = await rig({ script: [waits()] });
    const turn = (await start()).run("Go");
    await model.nextRequest();
    await codex.close();
    expect(await turn.result).toMatchObject({ status: "failed", error: { kind: "connection" } });
    await expect(codex.request("model/list")).rejects.toMatchObject({ kind: "connection" });
  });
});
