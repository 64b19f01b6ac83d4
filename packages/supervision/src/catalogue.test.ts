import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { MODELS, says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { exited, lines, twoClients } from "../test/rig.ts";
import { listThreads, pageOrFailure, pinSnapshot, readConversation, readHistory } from "./index.ts";

const titles = ({ threads }) => threads.map(({ title }) => title);

test("looking changes no file, and takes no lock", async () => {
  const rig = await twoClients();
  const { codex, other } = rig;
  const held = await rig.thread(["held open"]);
  await exited(rig.exec("from a script"));
  const before = rig.files();

  const { threads } = await listThreads(codex);
  expect(threads).toMatchObject([
    { title: "from a script", source: "exec", client: "codex_exec", status: "unknown" },
    { id: held.id, source: "vscode", cwd: rig.cwd, model: MODELS.code, status: "unknown" },
  ]);
  for (const { id: threadId, title } of threads) {
    const { messages } = await readConversation(codex, threadId);
    expect(lines(messages)).toEqual([`user: ${title}`, `assistant: re: ${title}`]);
    await pinSnapshot(codex, (await readHistory(codex, { threadId })).snapshot);
  }

  expect(Object.keys(before)).toHaveLength(3);
  expect(rig.files()).toEqual(before);
  expect(rig.sent).not.toContain("thread/resume");
  await expect.poll(async () => (await codex.request("thread/loaded/list")).data).toEqual([]);
  // One try: the client's own `resumeThread` would wait for a lock to go.
  await other.request("thread/resume", { threadId: threads[0].id, excludeTurns: true });
  expect((await held.run("still mine").result).text).toBe("re: still mine");
  // The process that has a thread loaded does know its status.
  expect((await listThreads(other, { search: held.id })).threads).toMatchObject([
    { status: "idle" },
  ]);
});

test("a listing has every provider's threads, and is filtered and paged", async () => {
  const rig = await twoClients();
  const { codex } = rig;
  const elsewhere = join(rig.root, "elsewhere");
  mkdirSync(elsewhere);
  const provider = { name: "second", base_url: rig.model.url, wire_api: "responses" };
  const second = { modelProvider: "second", config: { "model_providers.second": provider } };
  await rig.thread(["Fix the Parser\nand much more"], second);
  await rig.thread(["write docs"], { cwd: elsewhere });
  await rig.thread(["parser tests"]);
  const archived = await rig.thread(["parser, archived"]);
  await rig.other.request("thread/archive", { threadId: archived.id });
  await exited(rig.exec("PARSER by script"));

  const all = ["PARSER by script", "parser tests", "write docs", "Fix the Parser"];
  expect(titles(await listThreads(codex))).toEqual(all);
  expect(titles(await listThreads(codex, { cwd: elsewhere }))).toEqual(["write docs"]);
  expect(titles(await listThreads(codex, { sources: ["exec"] }))).toEqual(["PARSER by script"]);
  expect(titles(await listThreads(codex, { since: Date.now() - 3_600_000 }))).toEqual(all);
  expect(await listThreads(codex, { since: Date.now() + 2000, limit: 1 })).toEqual({ threads: [] });

  for (const [search, expected] of [
    [undefined, [all.slice(0, 2), all.slice(2)]],
    ["pArSeR", [all.slice(0, 2), ["Fix the Parser"]]],
  ]) {
    const first = await listThreads(codex, { search, limit: 2 });
    const last = await listThreads(codex, { search, limit: 2, cursor: first.nextCursor });
    expect([titles(first), titles(last)]).toEqual(expected);
    expect(last.nextCursor).toBeUndefined();
  }
  await expect(listThreads(codex, { limit: 0 })).rejects.toThrow("from 1 up, not 0");
  await expect(listThreads(codex, { cursor: "nonsense" })).rejects.toThrow("cursor");
});

test("a thread whose file was copied in is found, though Codex's index lacks it", async () => {
  const [rig, elsewhere] = await Promise.all([twoClients(), twoClients()]);
  await rig.thread(["made here"]);
  await elsewhere.thread(["copied in"]);
  await elsewhere.other.close();
  cpSync(join(elsewhere.home, "sessions"), join(rig.home, "sessions"), { recursive: true });
  expect(titles(await listThreads(rig.codex, { search: "COPIED" }))).toEqual(["copied in"]);
});

test("a conversation is read from its end, steers included, and says which turn has no end", async () => {
  const rig = await twoClients();
  const thread = await rig.thread(["one"]);
  const steered = Promise.withResolvers();
  rig.model.script([waits(steered.promise), says("so far")]);
  const asked = rig.model.nextRequest();
  const turn = thread.run("two");
  await asked;
  await turn.steer("and this").then(steered.resolve);
  await turn.result;
  await rig.hang(thread, "three");

  const latest = await readConversation(rig.codex, thread.id, { limit: 2 });
  expect(lines(latest.messages).filter((line) => line.startsWith("user"))).toEqual([
    "user: two",
    "user: and this",
    "user: three",
  ]);
  expect(latest.unfinishedTurnIds).toEqual([latest.messages.at(-1).turnId]);
  const earlier = await readConversation(rig.codex, thread.id, { cursor: latest.nextCursor });
  expect(lines(earlier.messages)).toEqual(["user: one", "assistant: re: one"]);
  for (const id of ["nonsense", crypto.randomUUID()])
    await expect(readConversation(rig.codex, id)).rejects.toThrow(`Codex has no thread "${id}"`);
});

test("a machine that never answers is given up on, as a value", async () => {
  let wanted;
  const never = (signal) => ((wanted = signal), new Promise(() => {}));
  expect(await pageOrFailure(never, { timeoutMs: 5 })).toMatchObject({
    threads: [],
    error: { kind: "timeout" },
  });
  expect(wanted.aborted).toBe(true);
  await expect(pageOrFailure(never, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
});
