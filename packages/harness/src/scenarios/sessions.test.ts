import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import {
  compacts,
  MODELS,
  offlineConfig,
  rejects,
  runs,
  says,
  startScriptedModel,
  waits,
} from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig, hostTool } from "../../test/rig.ts";

/** A session that has had one turn, with a code word in it. */
async function talkedTo(options, host) {
  const rig = await harnessRig(options);
  rig.model.otherwise(says("Noted"));
  const { threadId } = await rig.run("The word is heron", host);
  return Object.assign(rig, { threadId });
}

async function fromAnotherClient(rig, method) {
  await rig.restart();
  await using codex = await connect();
  await codex.request(method, { threadId: rig.threadId });
}

test("a session keeps its thread across a restart and a change of model", async () => {
  const rig = await talkedTo();
  rig.model.scriptFor("compaction", compacts("Summary"));
  await rig.restart();
  expect(await rig.run("Again", {}, { model: MODELS.plain })).toMatchObject({
    status: "completed",
    threadId: rig.threadId,
    notices: [],
  });
  expect([rig.last().model, rig.count("The word is heron")]).toEqual([MODELS.plain, 1]);
});

test("a session remembers the model and folder that it last named", async () => {
  const rig = await harnessRig({ script: [says("1"), runs("pwd"), says("2")] });
  await rig.run("Hi", {}, { model: MODELS.plain });
  await rig.restart();
  await rig.run("Where?", {}, { cwd: undefined });
  expect(rig.last()).toMatchObject({
    model: MODELS.plain,
    toolOutputs: [expect.stringContaining(rig.cwd)],
  });
});

test("a warm turn is one request to Codex", async () => {
  const rig = await harnessRig();
  const log = join(rig.root, "sent.jsonl");
  const { findCodex } = await import("@codex-harness/client");
  await rig.restart({
    appServer: { command: "sh", args: ["-c", 'tee "$0" | "$1" app-server', log, findCodex()] },
  });
  rig.model.otherwise(says("Hi"));
  const host = () => ({ tools: [hostTool("lookup")] });
  await rig.run("1", host());
  await rig.run("2", host());
  await rig.run("3", host());
  const methods = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).method);
  expect(methods.slice(methods.indexOf("turn/start"))).toEqual([
    "turn/start",
    "turn/start",
    "turn/start",
  ]);
});

test("a change of provider carries the history to a thread on the new one", async () => {
  const rig = await talkedTo();
  await using other = await startScriptedModel([says("Hello")]);
  const config = {
    model_providers: { other: { name: "other", base_url: other.url, wire_api: "responses" } },
    model_provider: "other",
  };
  writeFileSync(join(rig.home, "config.toml"), offlineConfig(other.url, { config }));
  await rig.restart();
  expect((await rig.run("Again")).text).toBe("Hello");
  expect(other.requests[0].messages("user")).toContain("The word is heron");
});

test("a deleted thread is replaced, and the user is told what was lost", async () => {
  const rig = await talkedTo();
  await fromAnotherClient(rig, "thread/delete");
  const result = await rig.run("Again");
  expect(result).toMatchObject({
    status: "completed",
    notices: [expect.stringContaining(`everything said in thread ${rig.threadId}`)],
  });
  expect((await rig.sessions.get("s")).threadId).toBe(result.threadId);
});

test("an archived thread is restored", async () => {
  const rig = await talkedTo();
  await fromAnotherClient(rig, "thread/archive");
  expect(await rig.run("Again")).toMatchObject({
    status: "completed",
    threadId: rig.threadId,
    notices: [expect.stringContaining("restored")],
  });
});

test("a thread that never had a turn is replaced without a word", async () => {
  const rig = await harnessRig({ script: [says("Hi")] });
  expect((await rig.run(" ")).error.kind).toBe("invalid");
  await rig.restart();
  expect(await rig.run("Hi")).toMatchObject({ status: "completed", notices: [] });
});

test("a passing error leaves the binding as it was", async () => {
  const rig = await talkedTo();
  const before = await rig.sessions.get("s");
  await rig.restart({ appServer: { command: "/no/such/codex" } });
  expect((await rig.run("Again")).error.kind).toBe("connection");
  await rig.restart({});
  const other = await connect();
  await other.resumeThread(rig.threadId);
  expect((await rig.run("Again")).error).toEqual({
    kind: "busy",
    message: expect.stringContaining("another Codex process"),
  });
  expect(await rig.sessions.get("s")).toEqual(before);
  await other.close();
  expect(await rig.run("Again")).toMatchObject({ status: "completed", threadId: rig.threadId });
});

test("after the app-server dies, the next turn gets a new one and the same thread", async () => {
  const rig = await talkedTo({ settings: { appServer: { mode: "yolo" } } });
  rig.model.script(runs("kill -9 $PPID"));
  expect((await rig.run("Go")).error.kind).toBe("connection");
  expect(await rig.run("Again")).toMatchObject({ status: "completed", threadId: rig.threadId });
});

test("a reset, or a new generation, starts afresh", async () => {
  const rig = await talkedTo();
  await rig.run("Hi", {}, { generation: "2" });
  expect(rig.count("heron")).toBe(0);
  await rig.run("The word is heron", {}, { generation: "2" });
  await rig.harness.reset({ session: "s" });
  await rig.run("Hi", {}, { generation: "2" });
  expect(rig.count("heron")).toBe(0);
});

test("a session's turns queue, and one that is stopped in the queue never runs", async () => {
  const release = Promise.withResolvers();
  const rig = await harnessRig({ script: [[waits(release.promise), says("1")], says("3")] });
  const turns = ["a", "b", "c"].map((input) => rig.start(input));
  await turns[1].interrupt();
  release.resolve();
  expect(await Promise.all(turns.map((turn) => turn.result))).toMatchObject([
    { text: "1" },
    { status: "interrupted" },
    { text: "3" },
  ]);
  expect(rig.last().messages("user").slice(-2)).toEqual(["a", "c"]);
});

test("a session keeps its thread when the host's credential changes", async () => {
  const rig = await harnessRig();
  rig.model.otherwise(says("Hi"));
  const withKey = (apiKey) =>
    rig.run("Hi", { credential: { type: "apiKey", apiKey, baseUrl: rig.model.url } });
  const results = [await withKey("key-a"), await withKey("key-b"), await withKey("key-a")];
  expect(new Set(results.map(({ threadId }) => threadId)).size).toBe(1);
  expect(rig.model.requests.map(({ headers }) => headers.authorization)).toEqual([
    "Bearer key-a",
    "Bearer key-b",
    "Bearer key-a",
  ]);
});

test("an effort does not outlast the request that names it, across a restart too", async () => {
  const rig = await talkedTo();
  for (const effort of ["xhigh", undefined, "xhigh"]) await rig.run("Go", {}, { effort });
  await rig.restart();
  await rig.run("Go");
  const [usual, ...rest] = rig.model.requests.map(({ body }) => body.reasoning.effort);
  expect(rest).toEqual(["xhigh", usual, "xhigh", usual]);
});

test.each([MODELS.code, undefined])(
  "a model that does not exist is not remembered, with the default %s",
  async (model) => {
    const rig = await talkedTo({ config: { model } });
    const usual = rig.last().model;
    rig.model.scriptFor("compaction", compacts("Summary"), compacts("Summary"));
    rig.model.script(rejects(404, { code: "model_not_found" }));
    expect((await rig.run("Go", {}, { model: "typo" })).error.kind).toBe("model");
    await rig.run("Go");
    expect(rig.last().model).toBe(usual);
  },
);
