// A real Codex behind a network that fails.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  calls,
  executes,
  FAKE_IDS,
  flakyProxy,
  MODELS,
  processesOf,
  runs,
  says,
  spawns,
  waits,
} from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import {
  completed,
  eventsOf,
  fakeCodex,
  fakeTimers,
  message,
  never,
  OLDEST_CODEX,
  reach,
  realCodex,
  turnThat,
  untilTestEnds,
} from "../../test/rig.ts";

const PATIENTLY = { timeout: 20_000, interval: 10 };
const APPROVAL = "item/commandExecution/requestApproval";

async function behindProxy(options) {
  const rig = await realCodex({ transport: "websocket", ...options });
  const network = untilTestEnds(await flakyProxy(rig.server.url));
  const codex = await rig.reconnect({ url: network.url });
  const start = (more) => codex.startThread({ cwd: rig.cwd, sandbox: "workspace-write", ...more });
  /** Resolves once the server itself says that the thread's newest turn has this status. */
  const stored = (threadId, status) =>
    expect
      .poll(
        async () => (await rig.codex.request("thread/turns/list", { threadId })).data[0]?.status,
        PATIENTLY,
      )
      .toBe(status);
  return { ...rig, network, codex, start, stored };
}

/** A tool or handler that counts its calls, and answers when it is told to. */
function slow(answer) {
  const [called, release] = [Promise.withResolvers(), Promise.withResolvers()];
  const call = vi.fn(() => (called.resolve(), release.promise.then(() => answer)));
  const tool = { name: "pay", description: "Pays", inputSchema: { type: "object" }, call };
  return { call, tool, called: called.promise, release: release.resolve };
}

test.each([
  ["the pinned Codex", {}],
  ["Codex 0.154.0", { command: OLDEST_CODEX }],
])("on %s, a tool that is running through two cuts runs once", async (_, options) => {
  const { start, network, model, codex } = await behindProxy({
    ...options,
    script: [calls("pay", {}, "host"), says("Paid"), says("Next")],
  });
  const pay = slow("receipt 7");
  const thread = await start({ tools: [pay.tool] });
  const turn = thread.run("Go");
  await pay.called;
  for (let cut = 0; cut < 2; cut++) {
    network.cut();
    await reach(turn, ({ on }) => on === "connection");
    await codex.request("account/read");
  }
  pay.release();
  expect(await turn.result).toMatchObject({ status: "completed", text: "Paid" });
  expect(pay.call).toHaveBeenCalledOnce();
  expect(model.requests.at(-1).toolOutputs).toEqual(["receipt 7"]);
  expect((await thread.run("Again").result).text).toBe("Next");
});

test("an approval and a result that were lost on the way are sent again, not asked for again", async () => {
  const command = { cmd: "touch marker", sandbox_permissions: "require_escalated" };
  const script = [
    executes(
      `await Promise.all([tools.host__pay({}), tools.exec_command(${JSON.stringify(command)})])`,
    ),
    says("Done"),
  ];
  const { start, network, cwd } = await behindProxy({ script });
  const [pay, approval] = [slow("receipt"), slow({ decision: "accept" })];
  const turn = (await start({ tools: [pay.tool], handlers: { [APPROVAL]: approval.call } })).run(
    "Go",
  );
  await Promise.all([pay.called, approval.called]);
  network.swallow();
  pay.release();
  approval.release();
  await new Promise((resolve) => setTimeout(resolve, 50));
  network.cut();
  expect((await turn.result).text).toBe("Done");
  expect([pay.call.mock.calls.length, approval.call.mock.calls.length]).toEqual([1, 1]);
  expect(existsSync(join(cwd, "marker"))).toBe(true);
});

test("a turn that ends during the gap is delivered whole, and idle threads go on", async () => {
  const gap = Promise.withResolvers();
  const halves = async (reply) => {
    const item = { type: "message", role: "assistant", id: "msg_1", phase: "final_answer" };
    reply.emit("response.output_item.added", { item: { ...item, content: [] } });
    reply.emit("response.output_text.delta", { delta: "First half, " });
    await gap.promise;
    reply.item({ ...item, content: [{ type: "output_text", text: "First half, second half" }] });
  };
  const { start, network, stored } = await behindProxy({
    script: [says("Idle"), runs("echo ran"), halves, says("Still here")],
  });
  const [idle, thread] = [await start(), await start()];
  await idle.run("Hi").result;
  const turn = thread.run("Go");
  const first = await reach(turn, ({ type }) => type === "text");
  const reopen = network.hold();
  network.cut();
  gap.resolve();
  await stored(thread.id, "completed");
  reopen();
  const rest = (await eventsOf(turn)).filter(({ type }) =>
    ["text", "tool", "input"].includes(type),
  );
  expect([first, ...rest].map(({ delta }) => delta)).toEqual(["First half, ", "second half"]);
  expect(await turn.result).toMatchObject({ status: "completed", text: "First half, second half" });

  const check = vi.fn(async () => {});
  idle.afterReload(check);
  expect((await idle.run("Again").result).text).toBe("Still here");
  expect(check).toHaveBeenCalledOnce();
});

test("a turn whose start was never confirmed is found by its message, or known never to have run", async () => {
  const { start, network, model, stored } = await behindProxy({
    script: [says("One"), says("Two")],
  });
  const thread = await start();
  await thread.run("First").result;
  network.swallow("toClient");
  const heard = thread.run("Heard");
  await model.nextRequest();
  await stored(thread.id, "completed");
  network.cut();
  expect(await heard.result).toMatchObject({ status: "completed", text: "Two" });

  model.script(says("Three"));
  await thread.run("Loads it again").result;
  network.swallow("toServer");
  const unheard = thread.run("Unheard");
  await new Promise((resolve) => setTimeout(resolve, 50));
  network.cut();
  expect((await unheard.result).error).toMatchObject({ kind: "connection", reached: "nothing" });
  expect(model.requests).toHaveLength(3);
});

test("a turn that Codex has accepted, but does not show yet, is not taken for unsent", async () => {
  const { threadId, turnId } = FAKE_IDS;
  let [polls, items] = [0, []];
  const shown = () => polls >= 3;
  const thread = () => ({
    thread: { id: threadId, status: { type: shown() ? "active" : "idle" } },
  });
  const { codex } = await fakeCodex(
    {
      "turn/start"({ clientUserMessageId: clientId }, peer) {
        items = [{ type: "userMessage", id: "u", clientId, content: [] }];
        peer.hangUp();
        return never();
      },
      "thread/read": () => (polls++, thread()),
      "thread/resume": thread,
      "thread/turns/list"(_, peer) {
        if (!shown()) return { data: [] };
        peer.notify("item/completed", message("Found"));
        peer.notify("turn/completed", completed());
        return { data: [{ id: turnId, status: "inProgress", items }] };
      },
    },
    { transport: "websocket" },
  );
  expect(await (await codex.startThread()).run("Go").result).toMatchObject({
    status: "completed",
    text: "Found",
  });
});

test("a start that was lost on a thread which another client holds has an unknown fate, and Codex is only read", async () => {
  const thread = () => ({ thread: { id: FAKE_IDS.threadId, status: { type: "idle" } } });
  const { codex, sent } = await fakeCodex(
    {
      "turn/start": (_, peer) => (peer.hangUp(), never()),
      "thread/read": thread,
      "thread/turns/list": () => ({ data: [] }),
    },
    { transport: "websocket" },
  );
  const { error } = await (await codex.startThread()).run("Go").result;
  expect(error).toMatchObject({ kind: "connection", reached: "unknown" });
  expect(sent("turn/steer")).toEqual([]);
});

test("a steer whose reply was lost counts as delivered, and a Stop that was lost is sent again", async () => {
  const { start, network, ...rig } = await behindProxy({
    script: [
      [says("Hm", { phase: "commentary" }), waits()],
      runs("sleep 300", { yieldMs: 30_000 }),
    ],
  });
  const turn = (await start()).run("Go");
  await reach(turn, ({ type }) => type === "message");
  network.swallow("toClient");
  const steering = turn.steer("Also this");
  const sleeping = () => processesOf(rig).some(({ command }) => command === "sleep 300");
  await expect.poll(sleeping, PATIENTLY).toBe(true);
  network.swallow();
  const stopped = turn.interrupt();
  await new Promise((resolve) => setTimeout(resolve, 50));
  network.cut();
  expect(await (await steering).delivered).toBe(true);
  await stopped;
  expect(await turn.result).toMatchObject({ status: "interrupted", undelivered: [] });
  await expect.poll(sleeping, PATIENTLY).toBe(false);
});

test.each(Object.values(MODELS))(
  "on %s, a sub-agent that began during the gap is joined, and no other client answers for it",
  async (name) => {
    const gap = Promise.withResolvers();
    const { start, network, model, stored, cwd } = await behindProxy({
      model: name,
      script: [[waits(gap.promise), spawns("Work")]],
    });
    model.scriptFor("subAgent", runs("touch marker", { escalate: "Why" }));
    model.otherwise(says("Done"));
    const approve = vi.fn(() => ({ decision: "accept" }));
    const thread = await start({ handlers: { [APPROVAL]: approve } });
    const turn = thread.run("Go", { waitForSubAgents: true });
    await model.nextRequest();
    const reopen = network.hold();
    network.cut();
    gap.resolve();
    await stored(thread.id, "completed");
    await expect
      .poll(() => model.requests.some(({ caller }) => caller === "subAgent"), PATIENTLY)
      .toBe(true);
    reopen();
    expect((await turn.result).text).toBe("Done");
    expect(approve).toHaveBeenCalledOnce();
    expect(existsSync(join(cwd, "marker"))).toBe(true);
  },
);

test("a half-open socket is found by the probe, and the turn is rejoined", async () => {
  fakeTimers("setInterval", "clearInterval");
  const speak = Promise.withResolvers();
  const { start, network, model } = await behindProxy({
    script: [[waits(speak.promise), says("Heard")]],
  });
  const turn = (await start()).run("Go");
  await model.nextRequest();
  network.swallow();
  speak.resolve();
  vi.advanceTimersByTime(30_000);
  expect(await turn.result).toMatchObject({ status: "completed", text: "Heard" });
});

test("closing while the server cannot be reached ends the turn, its fate unknown", async () => {
  const { start, server, model, codex } = await behindProxy({ script: [waits()] });
  const turn = (await start()).run("Go");
  await model.nextRequest();
  await server.close();
  await reach(turn, ({ on }) => on === "connection");
  await codex.close();
  expect((await turn.result).error).toMatchObject({ kind: "connection", reached: "unknown" });
});

test("a steer that a turn may have read unseen is not handed back", async () => {
  const { codex } = await fakeCodex(
    { ...turnThat(() => {}), "turn/steer": () => ({}) },
    { transport: "websocket" },
  );
  const turn = (await codex.startThread()).run("Go");
  const { delivered } = await turn.steer("Also this");
  await codex.close();
  expect(await turn.result).toMatchObject({ error: { reached: "unknown" }, undelivered: [] });
  expect(await delivered).toBe(true);
  expect(await eventsOf(turn, "notice")).toMatchObject([
    { message: expect.stringContaining("could not say") },
  ]);
});

/** A turn whose socket drops, and whose thread's first resume is answered by `refuse`. */
async function refusedOnRejoin(refuse) {
  const { threadId, turnId } = FAKE_IDS;
  const thread = { id: threadId, status: { type: "active" } };
  const rig = await fakeCodex(
    {
      ...turnThat((peer) => peer.hangUp()),
      "thread/resume": vi.fn(() => ({ thread })).mockImplementationOnce(refuse),
      "thread/turns/list"(_, peer) {
        peer.notify("item/completed", message("Found"));
        peer.notify("turn/completed", completed());
        return { data: [{ id: turnId, status: "inProgress", items: [] }] };
      },
    },
    { transport: "websocket" },
  );
  return { ...rig, result: await (await rig.codex.startThread()).run("Go").result };
}

test("a rejoin that Codex is too slow for is tried again", async () => {
  fakeTimers("setTimeout", "clearTimeout");
  const { result } = await refusedOnRejoin(() => (vi.advanceTimersByTime(60_000), never()));
  expect(result).toMatchObject({ status: "completed", text: "Found" });
});

test("a turn that cannot be rejoined is stopped", async () => {
  const { result, sent } = await refusedOnRejoin(() => Promise.reject(new Error("No")));
  expect(result.error).toMatchObject({ reached: "unknown" });
  await expect.poll(() => sent("turn/interrupt")).toMatchObject([{ params: FAKE_IDS }]);
});
