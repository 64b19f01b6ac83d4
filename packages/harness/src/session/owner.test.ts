// Two harnesses, which stand for two processes, take turns on one session.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openSessions } from "@codex-harness/sessions";
import { calls, runs, says, waits } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { asked, harnessRig, hostTool, remoteRig, settingsOf } from "../../test/rig.ts";
import { createHarness, openHarness } from "../index.ts";

/** It answers slowly, so that any answer of the other host's would reach Codex first. */
function slowHost(name) {
  const execute = vi.fn(() => sleep(100, `Paid by ${name}`));
  const approve = vi.fn(() => sleep(100, "allow-once"));
  return { tools: [hostTool("pay", { execute })], approve, execute };
}

test("the host that ran the last turn answers none of the next one's requests", async () => {
  const rig = await remoteRig();
  const settings = { appServer: { ...rig.settings.appServer, mode: "ask" } };
  await rig.restart(settings);
  const second = createHarness({ settings: settingsOf(settings), sessions: rig.sessions });
  onTestFinished(() => second.close());

  const threadIds = new Set();
  for (const [name, harness] of Object.entries({ A: rig.harness, B: second, C: rig.harness })) {
    rig.model.script(
      calls("pay", {}, "host"),
      runs(`touch ${name}`, { escalate: "Why" }),
      says("Done"),
    );
    const { execute, ...host } = slowHost(name);
    const result = await harness.run({ session: "s", cwd: rig.cwd, input: "Go" }, host).result;
    expect(result).toMatchObject({ status: "completed", text: "Done" });
    expect(rig.last().toolOutputs.at(-2)).toContain(`Paid by ${name}`);
    expect(existsSync(join(rig.cwd, name))).toBe(true);
    expect([execute.mock.calls.length, host.approve.mock.calls.length]).toEqual([1, 1]);
    threadIds.add(result.threadId);
  }
  expect(threadIds.size).toBe(1);
});

/** A second harness on the rig's state folder, with a store and a Codex of its own. */
function secondProcess(rig) {
  const harness = openHarness({ state: join(rig.root, "state") });
  onTestFinished(() => harness.close());
  const run = (input, session = "s") => harness.run({ session, cwd: rig.cwd, input }).result;
  return { harness, run };
}

test("an idle owner hands the session over, with its thread, and gets it back", async () => {
  const rig = await harnessRig({ script: [says("One"), says("Two"), says("Three")] });
  const other = secondProcess(rig);
  const { threadId } = await rig.run("First", rig.mirrored());
  expect(await other.run("Second")).toMatchObject({ text: "Two", threadId });
  expect(await rig.run("Third", rig.mirrored())).toMatchObject({ text: "Three", threadId });
  expect(["First", "Second", "Third"].map(rig.count)).toEqual([1, 1, 1]);
  expect(await rig.history()).toHaveLength(6);
});

test("an owner at work finishes its turn, and then hands over before its own next one", async () => {
  const answer = Promise.withResolvers();
  const rig = await harnessRig({
    script: [[waits(answer.promise), says("One")], says("Two"), says("Three")],
  });
  const lock = vi.spyOn(rig.sessions, "lock");
  const ours = [rig.run("First"), rig.run("Queued here")];
  await asked(rig, 1);
  const theirs = secondProcess(rig).run("From elsewhere");
  const lease = await lock.mock.results[0].value;
  await expect.poll(() => lease.wanted.aborted, { timeout: 20_000 }).toBe(true);
  answer.resolve();
  const texts = (await Promise.all([ours[0], theirs, ours[1]])).map(({ text }) => text);
  expect(texts).toEqual(["One", "Two", "Three"]);
});

test("an owner keeps its thread if whoever asked for the session has given up", async () => {
  const answer = Promise.withResolvers();
  const rig = await harnessRig({ script: [[waits(answer.promise), says("One")], says("Two")] });
  const lock = vi.spyOn(rig.sessions, "lock");
  const first = rig.run("The word is heron", { ephemeral: true });
  await asked(rig, 1);
  const lease = await lock.mock.results[0].value;
  const theirs = secondProcess(rig).harness.run({ session: "s", input: "Mine" });
  await expect.poll(() => lease.wanted.aborted, { timeout: 20_000 }).toBe(true);
  await theirs.interrupt();
  await expect.poll(() => lease.wanted.aborted, { timeout: 20_000 }).toBe(false);
  answer.resolve();
  const { threadId } = await first;
  expect(await rig.run("Again", { ephemeral: true })).toMatchObject({ threadId, notices: [] });
});

test("an owner that loses its lease stops its turn, and writes nothing more", async () => {
  const rig = await harnessRig({ script: [waits()] });
  const turn = rig.run("First", rig.mirrored());
  await asked(rig, 1);
  await expect.poll(() => rig.history()).toEqual(["user: First"]);
  rmSync(join(rig.root, "state/locks"), { recursive: true });
  using store = openSessions(join(rig.root, "state"));
  await using lease = await store.lock("s");
  const stored = async () => [
    await store.get("s"),
    await lease.journal().read(),
    [...rig.transcripts.session("s").read()],
  ];
  const before = await stored();
  expect((await turn).error).toMatchObject({
    kind: "busy",
    message: expect.stringContaining("no longer holds"),
  });
  expect(await stored()).toEqual(before);
});

test("a resume waits for the session that has the thread, so that only one is ever bound to it", async () => {
  const answer = Promise.withResolvers();
  const rig = await harnessRig({ script: [says("One"), [waits(answer.promise), says("Two")]] });
  const other = secondProcess(rig);
  const { threadId } = await rig.run("First");
  const busy = rig.run("Second");
  await asked(rig, 2);
  await expect(other.harness.resume({ session: "a" }, threadId)).rejects.toMatchObject({
    kind: "busy",
  });
  answer.resolve();
  expect((await busy).text).toBe("Two");

  await Promise.all([
    other.harness.resume({ session: "a" }, threadId),
    rig.harness.resume({ session: "b" }, threadId.toUpperCase()),
  ]);
  expect(await rig.harness.bindings()).toEqual([
    expect.objectContaining({ session: expect.stringMatching(/^[ab]$/), threadId }),
  ]);
});

test("a reset leaves nothing of the session in the store, and no lease", async () => {
  const rig = await harnessRig({ script: [says("One"), says("Two")] });
  const first = await rig.run("First");
  await rig.harness.detach({ session: "s" });
  const second = await rig.run("Second");
  await rig.harness.reset({ session: "s" });
  for (const { threadId } of [first, second])
    expect(await rig.sessions.detailsOf(threadId)).toBeUndefined();
  await using _ = await rig.sessions.lock("s", { onWait: () => expect.unreachable() });
  expect(readdirSync(join(rig.root, "state/locks"))).toHaveLength(1);
});
