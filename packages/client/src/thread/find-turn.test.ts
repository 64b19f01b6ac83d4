import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { FAKE_IDS, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { completed, eventsOf, fakeCodex, message, realCodex, turnThat } from "../../test/rig.ts";
import { findTurn, storedEvents } from "../index.ts";

test("a message that a crash left in the history, but in no listed turn, is there once when sent again", async () => {
  const { start, codex, reconnect, model } = await realCodex({
    script: [says("One"), says("Two")],
  });
  const thread = await start();
  const { turnId, threadId } = await thread.run("First", { clientMessageId: "first" }).result;
  const note = {
    type: "message",
    role: "user",
    content: [{ type: "input_text", text: "Injected" }],
  };
  await codex.request("thread/inject_items", { threadId, items: [note] });
  const { path } = (await codex.request("thread/read", { threadId })).thread;
  await codex.close();

  // The window is a millisecond wide, so the file is made as such a crash leaves it.
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const crashedId = randomUUID();
  const copies = [/"task_started"/, /"response_item".*"First"/].map((pattern, index) => {
    const line = lines.find((each) => pattern.test(each)).replaceAll(turnId, crashedId);
    const record = JSON.parse(line.replace('"First"', '"Second"').replace('"msg_', '"msg_2'));
    return `${JSON.stringify({ ...record, ordinal: lines.length + index })}\n`;
  });
  appendFileSync(path, copies.join(""));

  const next = await reconnect();
  expect(await findTurn(next, { threadId, clientMessageId: "first" })).toMatchObject({
    id: turnId,
    status: "completed",
  });
  expect(await findTurn(next, { threadId, clientMessageId: "second" })).toBeUndefined();
  await (await next.resumeThread(threadId)).run("Second").result;
  const said = model.requests
    .at(-1)
    .messages("user")
    .filter((text) => !text.startsWith("<"));
  expect(said).toEqual(["First", "Injected", "Second"]);
});

test("a steer that a crash may have left in the history, unlisted, is not handed back", async () => {
  const { codex } = await fakeCodex({ ...turnThat(() => {}), "turn/steer": () => ({}) });
  const items = [{ type: "userMessage", id: "u", clientId: "m", content: [] }];
  const next = await fakeCodex({
    "thread/turns/list": () => ({ data: [{ id: "turn-1", status: "interrupted", items }] }),
  });
  const reconnect = async () => ({ codex: next.codex, async [Symbol.asyncDispose]() {} });
  const turn = (await codex.startThread()).run("Go", { clientMessageId: "m", reconnect });
  await turn.steer("Also this");
  await codex.close();
  expect(await turn.result).toMatchObject({ error: { reached: "model" }, undelivered: [] });
});

test("a running turn is interrupted only once its message shows that it is the one asked for", async () => {
  async function interruptsOf(clientId) {
    let [lists, status] = [0, "inProgress"];
    const { codex, sent } = await fakeCodex({
      "thread/resume": () => ({ thread: { id: FAKE_IDS.threadId, status: { type: "active" } } }),
      // At first the turn has no message, as while it compacts.
      "thread/turns/list": () => ({ data: [{ id: FAKE_IDS.turnId, status }] }),
      "thread/items/list": () => ({
        data: ++lists < 3 ? [] : [{ item: { type: "userMessage", id: "u", clientId } }],
      }),
      "turn/interrupt"(_, peer) {
        status = "interrupted";
        peer.notify("turn/completed", completed({ status }));
      },
    });
    await findTurn(codex, { threadId: FAKE_IDS.threadId, clientMessageId: "ours" });
    return sent("turn/interrupt").length;
  }
  expect([await interruptsOf("theirs"), await interruptsOf("ours")]).toEqual([0, 1]);
});

test("malformed items in Codex's record cost a notice, and not the turn's result", async () => {
  const { codex } = await fakeCodex(turnThat((peer) => peer.hangUp()));
  const items = [
    { type: "userMessage", id: "u", clientId: "m", content: [] },
    null,
    { type: "fileChange", id: "patch" },
    { type: "collabAgentToolCall", id: "spawn" },
    message("Found").item,
  ];
  const stored = { id: FAKE_IDS.turnId, status: "completed", items };
  const next = await fakeCodex({ "thread/turns/list": () => ({ data: [stored] }) });
  const reconnect = async () => ({ codex: next.codex, async [Symbol.asyncDispose]() {} });
  const turn = (await codex.startThread()).run("Go", { clientMessageId: "m", reconnect });
  expect(await turn.result).toMatchObject({ status: "completed", text: "Found" });
  const skipped = { type: "notice", message: expect.stringContaining("malformed") };
  expect(await eventsOf(turn, "notice")).toEqual([skipped]);
  expect(storedEvents("thread", stored)).toContainEqual(skipped);
});

test("a stopped turn ends even if Codex's record of its message cannot be read", async () => {
  const { codex } = await fakeCodex({
    ...turnThat(() => {}),
    "turn/steer": () => ({}),
    "turn/interrupt": (_, peer) =>
      peer.notify("turn/completed", completed({ status: "interrupted" })),
    "thread/turns/list": () => ({ data: [{ id: FAKE_IDS.turnId, status: "interrupted" }] }),
    "thread/items/list": () => ({
      data: [{ item: { type: "userMessage", id: "u", content: [null] } }],
    }),
  });
  const turn = (await codex.startThread()).run("Go");
  await turn.steer("Also this");
  await turn.interrupt();
  expect((await turn.result).status).toBe("interrupted");
  expect(await eventsOf(turn, "notice")).toEqual([
    { type: "notice", message: expect.stringContaining("malformed") },
  ]);
});

test("a turn that a shared server may yet start is not said to be missing", async () => {
  const { codex } = await fakeCodex(
    {
      "thread/read": () => ({ thread: { id: FAKE_IDS.threadId, status: { type: "idle" } } }),
      "thread/turns/list": () => ({ data: [] }),
    },
    { transport: "websocket" },
  );
  await expect(
    findTurn(codex, { threadId: FAKE_IDS.threadId, clientMessageId: "m" }),
  ).rejects.toMatchObject({ kind: "busy" });
});
