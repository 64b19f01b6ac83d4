import { connect } from "@codex-harness/client";
import {
  compacts,
  FAKE_IDS,
  fakeAppServer,
  rejects,
  says,
  scratchCodex,
  waits,
} from "@codex-harness/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compact } from "./compact.ts";

describe("on the real Codex", () => {
  async function talkedTo(step, options) {
    const scratch = await scratchCodex(options);
    const codex = await connect({ env: scratch.env });
    onTestFinished(() => codex.close().then(() => scratch.close()));
    scratch.model.otherwise(says("Noted"));
    scratch.model.scriptFor("compaction", step);
    const thread = await codex.startThread({ cwd: scratch.cwd });
    await thread.run("Hello").result;
    const next = async () => (await thread.run("Next").result).text;
    return { ...scratch, codex, thread, next };
  }

  test("it waits for a running turn, and that wait is not counted against it", async () => {
    const { codex, thread, model, next } = await talkedTo(compacts("Summary"));
    model.script([waits(new Promise((resolve) => setTimeout(resolve, 3500))), says("Slow")]);
    const running = thread.run("Go");
    expect(await compact(codex, thread, { timeoutMs: 3000, keep: "Keep this" })).toMatchObject({
      status: "compacted",
      report: { trigger: "manual", tokensBefore: 110, summary: "Summary" },
    });
    expect([(await running.result).text, await next()]).toEqual(["Slow", "Noted"]);
    expect(model.requests.at(-1).messages("developer")).toContain("Keep this");
  });

  test("each reviewer's text is kept, after the caller's own", async () => {
    const { codex, thread, model, next } = await talkedTo(compacts("Summary"));
    const reviewers = [
      ({ trigger }) => ({ keep: trigger }),
      () => {},
      async () => ({ keep: "Last" }),
    ];
    expect((await compact(codex, thread, { keep: "First", reviewers })).status).toBe("compacted");
    await next();
    expect(model.requests.at(-1).messages("developer")).toContain("First\n\nmanual\n\nLast");
  });

  test("a veto rejects, and Codex is not asked to compact", async () => {
    const { codex, thread, model } = await talkedTo(compacts("Summary"));
    const reviewers = [() => ({ veto: "Not now" })];
    await expect(compact(codex, thread, { reviewers })).rejects.toMatchObject({
      kind: "policy",
      message: expect.stringContaining("Not now"),
    });
    expect(model.requests.map(({ caller }) => caller)).toEqual(["main"]);
  });

  test("a turn that waits behind it has the text to keep", async () => {
    const { codex, thread, model, next } = await talkedTo(compacts("Summary"));
    const answered = Promise.withResolvers();
    // This reader is slow, so the next turn is over before the compaction's events are.
    const compacting = compact(codex, thread, { keep: "Keep", onEvent: () => answered.promise });
    answered.resolve(await next());
    expect((await compacting).status).toBe("compacted");
    expect(model.requests.at(-1).messages("developer")).toContain("Keep");
  });

  test.each([
    ["fails", rejects(400), {}, "model"],
    ["times out", waits(), { timeoutMs: 500 }, "timeout"],
    ["is stopped before it starts", waits(), { signal: AbortSignal.abort() }, "busy"],
  ])("the thread goes on after one that %s", async (_, step, options, kind) => {
    const { codex, thread, next } = await talkedTo(step);
    expect(await compact(codex, thread, options)).toMatchObject({
      status: "failed",
      error: { kind },
      retired: false,
    });
    expect(await next()).toBe("Noted");
  });

  test("the thread goes on after one that is stopped midway", async () => {
    const stop = new AbortController();
    const { codex, thread, next } = await talkedTo([() => stop.abort(), waits()]);
    expect((await compact(codex, thread, { signal: stop.signal })).error.message).toContain(
      "stopped",
    );
    expect(await next()).toBe("Noted");
  });
});

describe("on a fake server", () => {
  const { threadId, turnId } = FAKE_IDS;
  const starts = (peer) => peer.notify("turn/started", { threadId, turn: { id: turnId } });
  const ends = (peer) =>
    peer.notify("turn/completed", {
      threadId,
      turn: { id: turnId, status: "completed", items: [] },
    });
  const item = { threadId, turnId, item: { type: "contextCompaction", id: "c" } };

  async function outcomeOf(onStart, options) {
    await using server = await fakeAppServer({
      "thread/compact/start": (_, peer) => void onStart(peer),
      "turn/interrupt": () => ({}),
    });
    await using codex = await connect({ url: server.url });
    const thread = await codex.startThread({});
    const outcome = await compact(codex, thread, options);
    await vi.waitFor(() => expect(thread.state).not.toBe("running"));
    return { ...outcome, closed: codex.signal.aborted };
  }

  test("a refused request is the error", async () => {
    const refuse = () => {
      throw new Error("Not today");
    };
    expect(await outcomeOf(refuse)).toMatchObject({
      error: { message: expect.stringContaining("Not today") },
      closed: false,
    });
  });

  test("a turn that ends without compacting is a failure", async () => {
    expect((await outcomeOf((peer) => [starts(peer), ends(peer)])).error.message).toContain(
      "without compacting",
    );
  });

  test("text that could not be kept is a failure", async () => {
    const whole = (peer) => [
      starts(peer),
      peer.notify("item/started", item),
      peer.notify("item/completed", item),
      ends(peer),
    ];
    expect((await outcomeOf(whole, { keep: "This" })).error.message).toContain(
      "text to keep was not added",
    );
  });

  test("a lost connection ends it", async () => {
    const leaves = (peer) => [starts(peer), setTimeout(() => peer.hangUp(), 50)];
    expect(await outcomeOf(leaves)).toMatchObject({ error: { kind: "connection" } });
  });

  test.concurrent.for([
    ["never starts", () => {}],
    ["never confirms a stop", starts],
  ])("a server that %s is retired", async ([, onStart]) => {
    expect(await outcomeOf(onStart, { timeoutMs: 100 })).toMatchObject({
      error: { kind: "timeout" },
      retired: true,
      closed: true,
    });
  });
});
