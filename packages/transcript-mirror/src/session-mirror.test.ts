import { compacts, runs } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { PICTURE, sessionRig } from "../test/rig.ts";
import { WITHHELD_OUTPUT } from "./records.ts";

const exchanges = (...prompts) => prompts.flatMap((text) => [`user: ${text}`, "assistant: Noted"]);
const elsewhere = (text) => ({ id: text, role: "user", text, time: 1 });

test("a turn gives its records and its changes, without what the host added to the prompt", async () => {
  const rig = await sessionRig();
  const isUsersOwn = (text) => text !== "Added";
  const { records, changes } = await rig.run(["Added", "One"], { isUsersOwn });
  expect(records.map(({ text }) => text)).toEqual(["One", "Noted"]);
  expect(changes).toEqual({ contextWindow: expect.any(Number) });
  expect([await rig.history(), rig.memo]).toEqual([exchanges("One"), { mirrored: true }]);
});

test.each([
  ["the mirror", {}],
  ["Codex's record, when there is no sink", { sink: undefined }],
])("a new thread is given the conversation once, from %s", async (_, options) => {
  const rig = await sessionRig();
  await rig.run(["heron", PICTURE], options);
  expect(await rig.move(options)).toEqual([]);
  for (const prompt of ["Two", "Three"]) {
    await rig.run(prompt, options);
    expect([rig.count("heron"), rig.last().images.length]).toEqual([1, 1]);
  }
});

test("a message from elsewhere reaches each of the session's threads once", async () => {
  const rig = await sessionRig();
  await rig.run("One");
  void rig.sink.append([elsewhere("egret")]);
  for (const moves of [false, false, true, false]) {
    if (moves) await rig.move();
    await rig.run("More");
    expect(rig.count("egret")).toBe(1);
  }
});

test("a sink that fails costs one notice, and is filled in by the next turn", async () => {
  const rig = await sessionRig();
  await rig.run("One");
  await rig.run("Two", { sink: { ...rig.sink, append: () => Promise.reject(new Error("Full")) } });
  expect([rig.notices, rig.memo]).toEqual([[expect.stringContaining("Full")], { mirrored: false }]);
  await rig.run("Three");
  expect(await rig.history()).toEqual(exchanges("One", "Two", "Three"));
});

test("an abandoned attempt that a crash left in the mirror gives way to the one that replaced it", async () => {
  const rig = await sessionRig();
  await rig.run("One");
  const [{ turnId }] = (await rig.run("Two")).records;
  rig.save({ abandonedTurnIds: [turnId] });
  await rig.move();
  // The second attempt's records were being held when its host died.
  await rig.run("Two", { sink: undefined });
  rig.memo = {};
  await rig.run("Three");
  expect(await rig.history()).toEqual(exchanges("One", "Two", "Three"));
  expect(rig.count("Two")).toBe(1);
});

test("a sink that keeps only the first release's fields still knows where turns end", async () => {
  const rig = await sessionRig();
  const appended = [];
  function append(records) {
    appended.push(...records.map(({ id }) => id));
    void rig.sink.append(
      records.map(({ id, role, text, time, threadId, turnId }) => {
        return { id, role, text, time, threadId, turnId };
      }),
    );
  }
  for (const prompt of ["One", "Two"]) {
    rig.memo = {};
    await rig.run(prompt, { sink: { ...rig.sink, append } });
  }
  // Had it not found the first turn's end, it would have copied that turn again.
  expect(appended).toEqual([...new Set(appended)]);
  expect(await rig.history()).toEqual(exchanges("One", "Two"));
});

test("a rewind spares messages from elsewhere, and one of the thread alone is noticed", async () => {
  const rig = await sessionRig();
  await rig.run("One");
  const [{ turnId }] = (await rig.run("Two")).records;
  void rig.sink.append([elsewhere("egret")]);
  const mirror = rig.mirrorOf();
  const isAhead = () => mirror.isAheadOf(rig.codex, rig.thread.id, rig.state);
  expect(await isAhead()).toBe(false);
  await rig.codex.request("thread/revert", { threadId: rig.thread.id, beforeTurnId: turnId });
  expect(await isAhead()).toBe(true);
  expect(await mirror.rewind(rig.loaded(), turnId)).toEqual([elsewhere("egret")]);
  expect([await isAhead(), await rig.history()]).toEqual([
    false,
    [...exchanges("One"), "user: egret"],
  ]);
});

test("attachments and a summary that the mirror lacks are taken from Codex", async () => {
  const rig = await sessionRig({ accounts: [{ id: "me" }], login: "me" });
  rig.model.scriptFor("compaction", compacts("The summary"));
  // As the first release wrote them.
  const append = (records) => rig.sink.append(records.map(({ media: _, ...kept }) => kept));
  await rig.run(["Look", PICTURE], { sink: { ...rig.sink, append } });
  await rig.thread.compact().result;
  await rig.move();
  await rig.run("Again");
  expect([rig.last().images.length, rig.count("The summary")]).toEqual([1, 1]);
});

test("history past the bound is cut at its old end, and that is reported", async () => {
  const rig = await sessionRig();
  for (const prompt of ["heron", `${"x".repeat(510_000)} newest`]) await rig.run(prompt);
  expect(await rig.move()).toEqual(["the oldest messages"]);
  await rig.run("Go");
  expect([rig.count("heron"), rig.count("x newest")]).toEqual([0, 1]);
});

test("a context engine's records take the place of the past, but not of their own epoch's turns", async () => {
  const rig = await sessionRig();
  const records = [elsewhere("digest")];
  await rig.run("heron");
  await rig.move({ engine: { records, isSameEpoch: false } });
  await rig.run("egret");
  await rig.move({ engine: { records, isSameEpoch: true } });
  await rig.run("Go");
  expect(["heron", "digest", "egret"].map(rig.count)).toEqual([0, 1, 1]);
});

test("a redacted session's tool text is not read back from Codex, and that is reported", async () => {
  const rig = await sessionRig({ script: [runs("echo hunter2")] });
  await rig.run("Go", { sink: undefined });
  rig.save({ redacted: true });
  expect(await rig.move()).toEqual(["some tools' output"]);
  await rig.run("Again");
  expect([rig.count("hunter2"), (await rig.history()).join().includes("hunter2")]).toEqual([
    0,
    false,
  ]);
});

test("a tool that prints our own words for a withheld result is not reported as withheld", async () => {
  const rig = await sessionRig({ script: [runs(`printf '%s' '${WITHHELD_OUTPUT}'`)] });
  await rig.run("Go");
  expect(await rig.history()).toContain(`tool: ${WITHHELD_OUTPUT}`);
  expect(await rig.move()).toEqual([]);
});
