import { connect } from "@codex-harness/client";
import { listeningCodex, MODELS } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { memoryHost } from "../test/host.ts";
import { CODEX, lines, twoClients } from "../test/rig.ts";
import { refuseIfBranch } from "./index.ts";

function withBranches(rig, codex, source) {
  const parts = memoryHost(codex);
  const mirrored = new Map();
  const mirror = {
    append: (messages) => messages.forEach((message) => mirrored.set(message.id, message)),
    reset: () => mirrored.clear(),
  };
  return {
    ...rig,
    ...parts,
    source,
    mirror,
    history: () => lines([...mirrored.values()]),
    branch: (session = "s", more) =>
      parts.supervisor.branch({ threadId: source.id, session, transcript: () => mirror, ...more }),
    /** Starts the branch's thread as a host does. Without `commit`, it stops as a crash would. */
    async startThread({ firstThread, changes }, { commit = true } = {}) {
      await using thread = await codex.startThread({ cwd: rig.cwd });
      const threadId = thread.id;
      await firstThread.onStarted(threadId);
      await codex.request("thread/inject_items", { threadId, items: firstThread.items });
      if (commit) parts.states.set("s", { ...parts.states.get("s"), ...changes, detached: false });
      return threadId;
    },
  };
}

async function branchRig(options) {
  const rig = await twoClients();
  return withBranches(rig, rig.codex, await rig.thread(["one"], options));
}

const texts = ({ firstThread }) => firstThread.items.map(({ content }) => content[0].text);

test("an ordinary session's turn needs nothing, and no connection", async () => {
  const { host, states, prepare } = memoryHost();
  const connects = vi.spyOn(host, "connect");
  host.settings.enabled = false;
  states.set("old", { threadId: "t", cwd: "/", modelProvider: "p" });
  expect([await prepare("new"), await prepare("old")]).toEqual([undefined, undefined]);
  await expect(prepare("old", { modelLocked: true })).rejects.toThrow("has been released");
  expect(connects).not.toHaveBeenCalled();
});

test("a branch is made once, and its first turn pins its model and gives it its source's messages", async () => {
  const rig = await branchRig({ model: "earlier", sandbox: "read-only" });
  const both = await Promise.all([rig.branch(), rig.branch()]);
  expect(both.map(({ copied }) => copied?.messages)).toEqual([2, undefined]);
  expect(rig.history()).toEqual(["user: one", "assistant: re: one"]);
  await rig.source.run("later").result;

  const first = await rig.prepare("s");
  expect(first).toMatchObject({
    model: MODELS.code,
    modelProvider: "scripted",
    policy: { sandbox: "read-only" },
    firstThread: { notice: expect.stringContaining("source ran on scripted/earlier") },
  });
  expect(texts(first)).toEqual(["one", "re: one"]);
  const threadId = await rig.startThread(first);
  expect(await rig.supervisor.branches()).toMatchObject([{ session: "s", threadId, ready: true }]);

  rig.sent.length = 0;
  expect(await rig.prepare("s", { model: "other", modelLocked: true })).toEqual({
    ...first,
    firstThread: undefined,
  });
  await expect(rig.prepare("s", { model: "other" })).rejects.toThrow(`locked to "${MODELS.code}"`);
  expect(rig.sent).toEqual([]);
});

test("a branch that was cut short goes on from the same snapshot, and leaves no stray thread", async () => {
  const rig = await branchRig();
  const transcript = () => Promise.reject(new Error("Full"));
  await expect(rig.branch("s", { transcript })).rejects.toThrow("Full");
  expect(await rig.supervisor.branchOf("s")).toMatchObject({ ready: false });
  await expect(rig.prepare("s")).rejects.toThrow("left half made");
  await rig.source.run("later").result;
  await rig.branch();
  expect(rig.history()).toEqual(["user: one", "assistant: re: one"]);

  const before = Object.keys(rig.files());
  await rig.startThread(await rig.prepare("s"), { commit: false });
  expect(Object.keys(rig.files())).toHaveLength(before.length + 1);
  await rig.startThread(await rig.prepare("s"), { commit: false });
  expect(Object.keys(rig.files())).toHaveLength(before.length + 1);
  await rig.supervisor.release("s", { transcript: rig.mirror });
  expect([Object.keys(rig.files()), rig.history(), rig.states.size]).toEqual([before, [], 0]);
});

test("a branch refuses to run with supervision off, on another server or in another home", async () => {
  const rig = await branchRig();
  await rig.branch();
  const state = rig.states.get("s");
  const { settings, connect: lend } = rig.host;
  const elsewhere = async () => ({ ...(await lend()), codex: { codexHome: "/elsewhere" } });
  for (const [change, reason] of [
    [{ settings: { ...settings, enabled: false } }, "supervision is off"],
    [{ settings: { ...settings, server: "other" } }, "another connection"],
    [{ settings, connect: elsewhere }, "the connection is now to /elsewhere"],
  ]) {
    Object.assign(rig.host, change);
    await expect(rig.prepare("s")).rejects.toThrow(reason);
  }
  expect(rig.states.get("s")).toBe(state);
});

test("a source is kept until its branch's first turn, and a branch's thread until it is released", async () => {
  const rig = await branchRig();
  await rig.other.close();
  const archive = (id) => rig.supervisor.archive(id, { confirmed: true });
  await rig.branch();
  await expect(archive(rig.source.id)).rejects.toThrow('the branch "s", until its first turn');
  const threadId = await rig.startThread(await rig.prepare("s"));
  await expect(archive(threadId)).rejects.toThrow('in use by the session "s"');
  await expect(rig.branch("s", { threadId })).rejects.toThrow("has a conversation already");
  expect(() => refuseIfBranch("s", rig.states.get("s"))).toThrow("model-locked branch");

  expect(await archive(rig.source.id)).toEqual([rig.source.id]);
  await rig.supervisor.release("s");
  expect(await archive(threadId)).toEqual([threadId]);
  await expect(rig.supervisor.release("s")).rejects.toThrow("is not a branch");
});

test("on a shared server an active source is refused, but its existing branch still starts", async () => {
  const clients = await twoClients();
  await using server = await listeningCodex(clients, { command: CODEX, transport: "unix" });
  await using ours = await connect({ url: server.url });
  await using theirs = await connect({ url: server.url });
  const source = await theirs.startThread({ cwd: clients.cwd });
  await source.run("one").result;
  const rig = withBranches(clients, ours, source);
  await rig.branch();
  const running = await rig.hang(source, "a long job");

  await expect(rig.branch("second")).rejects.toThrow("is running a turn");
  expect(await rig.branch()).toMatchObject({ session: "s", copied: undefined });
  expect(texts(await rig.prepare("s"))).toEqual(["one", "re: one"]);
  expect(source.state).toBe("running");
  await running.interrupt();
});
