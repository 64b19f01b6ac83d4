// A remote server has other subscribers: real clients, and sockets of ours that it takes for alive.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { openSessions } from "@codex-harness/sessions";
import { runs, says, waits } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { asked, remoteRig } from "../../test/rig.ts";

test("a turn without the shell is refused while another client keeps the shell on", async () => {
  const rig = await remoteRig({ script: [says("One"), runs("touch marker"), says("Two")] });
  const { threadId } = await rig.run("First");
  await using other = await connect(rig.settings.appServer);
  const held = await other.resumeThread(threadId);
  const host = { limits: { shell: false } };
  expect((await rig.run("Go", host)).error).toMatchObject({
    kind: "policy",
    message: expect.stringContaining("another client"),
  });
  await held.close();
  expect(await rig.run("Go", host)).toMatchObject({ text: "Two", threadId });
  expect(existsSync(join(rig.cwd, "marker"))).toBe(false);
});

test("a thread that is let go a moment late still gets its hooks", async () => {
  const rig = await remoteRig({ script: [says("One"), says("Two")] });
  const { threadId } = await rig.run("First");
  await using other = await connect(rig.settings.appServer);
  const held = await other.resumeThread(threadId);
  await rig.harness.withCodex({}, async (codex) => {
    const { request } = codex;
    vi.spyOn(codex, "request").mockImplementation((method, ...rest) =>
      request(method, ...rest).finally(() => method === "hooks/list" && held.close()),
    );
  });
  const host = { hooks: { before_tool_call() {} } };
  expect(await rig.run("Go", host)).toMatchObject({ text: "Two", threadId });
});

test("after a host has died, a turn waits for the server to let go of that host's thread", async () => {
  const rig = await remoteRig({ script: [says("One"), says("Two")] });
  const { threadId } = await rig.run("First");
  // A store that is closed with a lease looks like a dead host, and the client like its subscription.
  const dead = openSessions(join(rig.root, "state"));
  await dead.lock("s");
  dead.close();
  await using other = await connect(rig.settings.appServer);
  const held = await other.resumeThread(threadId);
  let proofs = 0;
  await rig.harness.withCodex({}, async (codex) => {
    const { request } = codex;
    // Without a crash, the turn would fail after five tries.
    vi.spyOn(codex, "request").mockImplementation((method, ...rest) =>
      request(method, ...rest).finally(
        () => method === "hooks/list" && ++proofs === 6 && held.close(),
      ),
    );
  });
  const host = { hooks: { before_tool_call() {} } };
  expect(await rig.run("Go", host)).toMatchObject({ text: "Two", threadId });
  expect(proofs).toBeGreaterThan(6);
});

test("a policy holds after a drop that the server never noticed", async () => {
  const speak = Promise.withResolvers();
  const rig = await remoteRig({
    script: [[waits(speak.promise), says("One")], runs("touch marker"), says("Two")],
  });
  const blocking = (blockReason) => ({
    hooks: { before_tool_call: () => ({ block: true, blockReason }) },
  });
  const turn = rig.start("First", blocking("Stale"));
  await asked(rig, 1);
  rig.network.strand();
  for await (const { on } of turn) if (on === "connection") speak.resolve();
  const { threadId } = await turn.result;
  expect(await rig.run("Second", blocking("Not that"))).toMatchObject({ text: "Two", threadId });
  expect(rig.last().toolOutputs.at(-1)).toContain("Not that");
});

test("a session leaves a thread whose compaction could not be stopped", async () => {
  const rig = await remoteRig({ script: [says("Noted"), says("Next")] });
  const { threadId } = await rig.run("The word is heron", rig.mirrored());
  rig.model.scriptFor("compaction", waits());
  const stop = new AbortController();
  let failure;
  rig.harness
    .compact({ session: "s", signal: stop.signal }, rig.mirrored())
    .catch((error) => (failure = error));
  await asked(rig, 2);
  rig.network.swallow();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  stop.abort();
  await vi.waitFor(() => (vi.advanceTimersByTime(5000), expect(failure).toBeDefined()), 20_000);
  vi.useRealTimers();
  expect(failure.message).toContain("did not confirm");
  const next = await rig.run("Again", rig.mirrored());
  expect([next.text, next.threadId === threadId, rig.count("heron")]).toEqual(["Next", false, 1]);
});
