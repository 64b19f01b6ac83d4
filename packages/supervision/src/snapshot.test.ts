import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { fakeAppServer, MODELS, runs, says, thinks, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { CODEX, exited, lines, twoClients } from "../test/rig.ts";
import {
  HISTORY_BOUNDS,
  itemsOf,
  listThreads,
  pinSnapshot,
  readConversation,
  readHistory,
} from "./index.ts";

test("a source that is mid-turn elsewhere is cut at its last finished turn, and stays cut there", async () => {
  const rig = await twoClients({
    script: [
      [thinks("private thought"), says("Looking.", { phase: "commentary" }), runs("echo output")],
      says("Found it.\uE200cite\uE202turn0search0\uE201"),
    ],
  });
  const thread = await rig.thread(["one"]);
  const running = await rig.hang(thread, "two");
  const history = await readHistory(rig.codex, { threadId: thread.id });
  expect(lines(history.messages)).toEqual([
    "user: one",
    "assistant: Looking.",
    "assistant: Found it.",
  ]);
  expect(history).toMatchObject({ laterTurns: 1, truncated: false });
  await pinSnapshot(rig.codex, history.snapshot);
  // Its own process knows that it is active.
  await expect(readHistory(rig.other, { threadId: thread.id })).rejects.toMatchObject({
    kind: "busy",
  });

  await running.interrupt();
  expect((await readHistory(rig.codex, history.snapshot)).messages).toEqual(history.messages);
  const stopped = await readHistory(rig.codex, { threadId: thread.id });
  expect(lines(stopped.messages).at(-1)).toBe("user: two");
});

test("a thread that is itself a branch is read and branched with what it inherited", async () => {
  const rig = await twoClients({ files: { "AGENTS.md": "Not a message" } });
  const thread = await rig.thread([]);
  const items = itemsOf([
    { role: "user", text: "old\u2028line" },
    { role: "assistant", text: "re: old" },
  ]);
  await rig.other.request("thread/inject_items", { threadId: thread.id, items });
  for (const prompt of ["one", "two"]) await thread.run(prompt).result;
  const all = ["old\u2028line", "re: old", "one", "re: one", "two", "re: two"];
  const texts = ({ messages }) => messages.map(({ text }) => text);
  expect(texts(await readHistory(rig.codex, { threadId: thread.id }))).toEqual(all);
  const latest = await readConversation(rig.codex, thread.id, { limit: 1 });
  const earlier = await readConversation(rig.codex, thread.id, { cursor: latest.nextCursor });
  expect([earlier, latest].flatMap(texts)).toEqual(all);
});

test("a source that crashed is cut likewise, and one with no finished turn is refused", async () => {
  const rig = await twoClients();
  async function crash(...args) {
    rig.model.script(waits(new Promise(() => {})));
    const asked = rig.model.nextRequest();
    const child = rig.exec(...args);
    const { threadId } = await asked;
    child.kill("SIGKILL");
    await exited(child);
    return threadId;
  }
  await exited(rig.exec("finished"));
  const [{ id: threadId }] = (await listThreads(rig.codex)).threads;
  await crash("resume", threadId, "lost");
  const history = await readHistory(rig.codex, { threadId });
  expect(lines(history.messages)).toEqual(["user: finished", "assistant: re: finished"]);
  expect(history.laterTurns).toBe(1);
  await pinSnapshot(rig.codex, history.snapshot);

  await expect(readHistory(rig.codex, { threadId: await crash("first") })).rejects.toThrow(
    "has no finished turn",
  );
});

test("the model is the configured one, and the sandbox the source's own, whatever the config says", async () => {
  const rig = await twoClients();
  const policy = {
    sandbox: "workspace-write",
    approvalPolicy: "untrusted",
    approvalsReviewer: "user",
  };
  const thread = await rig.thread(["one"], { ...policy, model: "another-model" });
  const { snapshot } = await readHistory(rig.codex, { threadId: thread.id });
  const expected = { model: MODELS.code, modelProvider: "scripted", policy };
  expect(await pinSnapshot(rig.codex, snapshot)).toEqual(expected);

  const path = join(rig.home, "config.toml");
  writeFileSync(path, `sandbox_mode = "danger-full-access"\n${readFileSync(path, "utf8")}`);
  await using loose = await connect({ command: CODEX, env: rig.env });
  expect(await pinSnapshot(loose, snapshot)).toEqual(expected);
});

test("a large source is pinned alike, by a fork that holds none of its turns", async () => {
  const rig = await twoClients();
  const policy = {
    sandbox: "workspace-write",
    approvalPolicy: "never",
    approvalsReviewer: "auto_review",
  };
  const thread = await rig.thread(["first"]);
  await thread.run("long ".repeat(60_000), policy).result;
  const forks = [];
  const tap = ({ method, message }) => method === "thread/fork" && forks.push(message.params);
  const codex = await rig.open({ tap });
  const { snapshot, messages } = await readHistory(codex, { threadId: thread.id });
  expect(await pinSnapshot(codex, snapshot)).toEqual({
    model: MODELS.code,
    modelProvider: "scripted",
    policy,
  });
  expect(forks).toMatchObject([{ beforeTurnId: messages[0].turnId }]);
});

test("a thread in Codex's older storage format is read and pinned too, and its file is left alone", async () => {
  const rig = await twoClients();
  const { thread } = await rig.other.request("thread/start", {
    cwd: rig.cwd,
    historyMode: "legacy",
  });
  const ended = new Promise((resolve) => rig.other.on("turn/completed", resolve));
  await rig.other.request("turn/start", {
    threadId: thread.id,
    input: [{ type: "text", text: "old" }],
  });
  await ended;
  await rig.other.close();
  const before = rig.files();
  const { messages, snapshot } = await readHistory(rig.codex, { threadId: thread.id });
  expect(lines(messages)).toEqual(["user: old", "assistant: re: old"]);
  expect((await pinSnapshot(rig.codex, snapshot)).policy.sandbox).toBe("read-only");
  expect(rig.files()).toEqual(before);
});

test.each([
  ["messages", 10, HISTORY_BOUNDS.messages],
  ["characters", 30_000, 6],
  ["one message's length", 1_000_000, 4],
])("a long source is read only as far as the bound on %s", async (_, length, count) => {
  const turn = (index) => ({
    id: `turn-${index}`,
    status: "completed",
    items: [{ type: "agentMessage", text: `${index} ${"x".repeat(length)} end` }],
  });
  await using server = await fakeAppServer({
    "thread/read": () => ({ thread: { id: "t", preview: "", status: {}, source: "cli" } }),
    "thread/turns/list": ({ cursor = 0, limit = 25 }) => ({
      data: Array.from({ length: limit }, (_each, index) => turn(Number(cursor) + index)),
      nextCursor: String(Number(cursor) + limit),
    }),
  });
  await using codex = await connect({ url: server.url });
  const { messages, truncated } = await readHistory(codex, { threadId: "t" });
  expect([messages.length, truncated]).toEqual([count, true]);
  expect(messages.at(-1).text).toMatch(/^0 x.* end$/s);
  expect(messages.map(({ text }) => text).join("").length).toBeLessThanOrEqual(
    HISTORY_BOUNDS.characters,
  );
});
