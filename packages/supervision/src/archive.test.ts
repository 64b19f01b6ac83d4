import { connect } from "@codex-harness/client";
import { fakeAppServer, MODELS, says, spawns } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { twoClients } from "../test/rig.ts";
import { MOST_DESCENDANTS } from "./archive.ts";
import { archiveThread, listThreads, pinSnapshot, readHistory } from "./index.ts";

const free = { confirmed: true, usedBy: () => undefined };

test("a thread is archived only when confirmed, at rest, unlocked and unused", async () => {
  const rig = await twoClients();
  const { codex, other } = rig;
  const thread = await rig.thread(["one"]);
  const running = await rig.hang(thread, "two");
  const before = Object.keys(rig.files());

  await expect(archiveThread(codex, thread.id, { ...free, confirmed: false })).rejects.toThrow(
    "confirm first",
  );
  // Codex itself would interrupt the turn.
  await expect(archiveThread(other, thread.id, free)).rejects.toThrow("it is running a turn");
  await expect(archiveThread(codex, thread.id, free)).rejects.toThrow("in another Codex process");
  expect(thread.state).toBe("running");
  await running.interrupt();
  await expect(archiveThread(codex, thread.id, free)).rejects.toMatchObject({ kind: "busy" });
  await other.close();
  const usedBy = (id) => (id === thread.id ? "a session" : undefined);
  await expect(archiveThread(codex, thread.id.toUpperCase(), { ...free, usedBy })).rejects.toThrow(
    "in use by a session",
  );
  expect(Object.keys(rig.files())).toEqual(before);

  expect(await archiveThread(codex, thread.id, free)).toEqual([thread.id]);
  expect((await listThreads(codex)).threads).toEqual([]);
  await expect(archiveThread(codex, thread.id, free)).rejects.toThrow("archived already");
  await expect(readHistory(codex, { threadId: thread.id })).rejects.toThrow("is archived");
});

test.each(Object.values(MODELS))(
  "on %s, a real sub-agent's thread protects its parent while in use, and otherwise goes with it",
  async (model) => {
    const rig = await twoClients({ model, script: [spawns("help me"), says("Delegated.")] });
    const { codex, other } = rig;
    const parent = await other.startThread({ cwd: rig.cwd });
    await parent.run("delegate", { waitForSubAgents: true }).result;
    await other.close();
    const child = { id: rig.model.requests.find(({ caller }) => caller === "subAgent").threadId };
    // Codex lists no thread without a user's message, which a code-mode sub-agent never has.
    expect((await listThreads(codex, { sources: ["subAgent"] })).threads).toMatchObject(
      model === MODELS.plain ? [child] : [],
    );
    expect((await listThreads(codex)).threads).toMatchObject([{ id: parent.id }]);
    const before = Object.keys(rig.files());
    const { messages, snapshot } = await readHistory(codex, { threadId: child.id });
    expect(messages.at(-1).text).toMatch(/^re: /);
    await pinSnapshot(codex, snapshot);

    const usedBy = (id) => (id === child.id ? "a session" : undefined);
    await expect(archiveThread(codex, parent.id, { ...free, usedBy })).rejects.toThrow(
      `its descendant ${child.id} is in use by a session`,
    );
    // A code-mode sub-agent can be opened only with its parent.
    if (model === MODELS.plain) {
      await using third = await rig.open();
      await third.request("thread/resume", { threadId: child.id, excludeTurns: true });
      await expect(archiveThread(codex, parent.id, free)).rejects.toThrow(
        "in another Codex process",
      );
    }
    expect(Object.keys(rig.files())).toEqual(before);
    expect(await archiveThread(codex, parent.id, free)).toEqual([parent.id, child.id]);
    expect((await listThreads(codex, { sources: ["subAgent", "vscode"] })).threads).toEqual([]);
  },
);

const row = (id, type = "notLoaded") => ({ id, status: { type } });
const pages =
  (...all) =>
  ({ cursor = 0 }) => {
    const page = all[cursor];
    if (page instanceof Error) throw page;
    return {
      data: page,
      nextCursor: Number(cursor) + 1 < all.length ? String(Number(cursor) + 1) : null,
    };
  };

test.each([
  [
    "a bound descendant on a later page",
    pages([row("a")], [row("b")], [row("bound")]),
    "bound is in use by a session",
  ],
  ["an active descendant", pages([row("a", "active")]), "a is running a turn"],
  ["a listing error", pages([row("a")], new Error("the index is damaged")), "the index is damaged"],
  ["a cycle of threads", pages([row("a")], [row("root")]), "a cycle, through thread root"],
  ["a cycle of pages", () => ({ data: [], nextCursor: "again" }), "repeated a page cursor"],
  [
    "more descendants than the cap",
    ({ cursor = 0, limit }) => ({
      data: Array.from({ length: limit }, (_, index) => row(`${cursor}-${index}`)),
      nextCursor: String(Number(cursor) + 1),
    }),
    `more than ${MOST_DESCENDANTS}`,
  ],
])("archiving is refused for %s", async (_, list, reason) => {
  await using server = await fakeAppServer({
    "thread/read": () => ({ thread: row("root") }),
    "thread/list": list,
    "thread/archive": () => ({}),
  });
  await using codex = await connect({ url: server.url });
  const usedBy = (id) => (id === "bound" ? "a session" : undefined);
  await expect(archiveThread(codex, "root", { ...free, usedBy })).rejects.toThrow(reason);
  expect(server.received.map(({ method }) => method)).not.toContain("thread/archive");
});

test("a turn that starts while the descendants are listed is noticed", async () => {
  let status = "idle";
  await using server = await fakeAppServer({
    "thread/read": () => ({ thread: row("root", status) }),
    "thread/list": () => ((status = "active"), { data: [] }),
    "thread/archive": () => ({}),
  });
  await using codex = await connect({ url: server.url });
  await expect(archiveThread(codex, "root", free)).rejects.toThrow("it is running a turn");
});
