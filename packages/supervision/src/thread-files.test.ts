import { connect } from "@codex-harness/client";
import { fakeAppServer } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { twoClients } from "../test/rig.ts";
import { archiveThread, discardThread, listThreads, unarchiveThread } from "./index.ts";

const free = { confirmed: true, usedBy: () => undefined };
const unloading = (verb) => new Error(`failed to ${verb} session: thread root not found`);

test("a thread can be archived, restored and deleted straight after it was closed", async () => {
  const rig = await twoClients();
  const { other: codex } = rig;
  const thread = await rig.thread(["one"]);
  await thread.close();
  for (let round = 0; round < 30; round++) {
    const loaded = await codex.resumeThread(thread.id);
    // `usedBy` is the last step before the request, which therefore meets the thread as it unloads.
    const usedBy = () => loaded.close();
    expect(await archiveThread(codex, thread.id, { ...free, usedBy })).toEqual([thread.id]);
    await unarchiveThread(codex, thread.id);
  }
  await (await codex.resumeThread(thread.id)).close();
  await discardThread(codex, thread.id);
  expect((await listThreads(codex)).threads).toEqual([]);
});

test.each([
  ["archive", (codex) => archiveThread(codex, "root", free)],
  ["unarchive", (codex) => unarchiveThread(codex, "root")],
  ["delete", (codex) => discardThread(codex, "root")],
])("thread/%s is sent again while Codex is unloading the thread", async (verb, act) => {
  let tries = 0;
  await using server = await fakeAppServer({
    "thread/read": () => ({ thread: { id: "root", status: { type: "idle" } } }),
    "thread/list": () => ({ data: [] }),
    [`thread/${verb}`]() {
      if (++tries < 3) throw unloading(verb);
      return {};
    },
  });
  await using codex = await connect({ url: server.url });
  await act(codex);
  expect(tries).toBe(3);
});

test("a turn that starts between two tries at archiving is not interrupted", async () => {
  let status = "idle";
  await using server = await fakeAppServer({
    "thread/read": () => ({ thread: { id: "root", status: { type: status } } }),
    "thread/list": () => ({ data: [] }),
    "thread/archive"() {
      status = "active";
      throw unloading("archive");
    },
  });
  await using codex = await connect({ url: server.url });
  await expect(archiveThread(codex, "root", free)).rejects.toThrow("it is running a turn");
  expect(server.received.filter(({ method }) => method === "thread/archive")).toHaveLength(1);
});
