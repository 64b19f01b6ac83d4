// What the real Codex will not do on demand.
import { FAKE_IDS } from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import {
  completed,
  eventsOf,
  fakeCodex,
  fakeTimers,
  message,
  never,
  reach,
  turnThat,
} from "../test/rig.ts";

const { turnId } = FAKE_IDS;

describe.each(["stdio", "websocket"])("over %s", (transport) => {
  async function runOn(handlers, options) {
    const rig = await fakeCodex(handlers, { transport });
    return { ...rig, turn: (await rig.codex.startThread()).run("Go", options) };
  }

  test("garbage, and what only a newer Codex sends, do not disturb a turn", async () => {
    const answers = [];
    const { turn } = await runOn(
      turnThat(async (peer) => {
        for (const junk of ["not json", "null", "7", "{}", '{"id":999,"result":{}}'])
          peer.raw(`${junk}\n`);
        peer.notify("thread/telepathy", FAKE_IDS);
        peer.notify("item/started", FAKE_IDS);
        peer.notify("item/completed", { ...FAKE_IDS, item: { type: "hologram", id: "h" } });
        answers.push(await peer.request("item/hologram/approve", FAKE_IDS));
        peer.notify("item/completed", message("Fine", { mood: "new" }));
        peer.notify("turn/completed", completed());
      }),
    );
    expect(await turn.result).toMatchObject({ status: "completed", text: "Fine" });
    expect(answers).toMatchObject([{ error: { code: -32601 } }]);
  });

  test("a whole turn that arrives before the reply to turn/start is not lost", async () => {
    const { turn } = await runOn({
      "turn/start": (_, peer) => {
        peer.notify("turn/completed", completed({ id: "an-older-turn", status: "failed" }));
        peer.notify("item/completed", message("Early"));
        peer.notify("turn/completed", completed());
        return { turn: { id: turnId } };
      },
    });
    expect(await eventsOf(turn, "text")).toMatchObject([{ delta: "Early" }]);
    expect(await turn.result).toMatchObject({ status: "completed", text: "Early" });
  });

  test.each([
    ["after the final answer delivers it", "item/completed", { status: "completed", text: "Said" }],
    [
      "during the answer is a failure",
      "item/started",
      { status: "failed", text: "", error: { kind: "connection" } },
    ],
  ])("a connection that ends %s", async (_, method, expected) => {
    const { turn } = await runOn(
      turnThat((peer) => (peer.notify(method, message("Said")), peer.hangUp())),
    );
    expect(await turn.result).toMatchObject(expected);
  });

  test("unread deltas are merged in order", async () => {
    const deltas = Array.from({ length: 5000 }, (_, index) => `${index} `);
    const { turn } = await runOn(
      turnThat((peer) => {
        for (const delta of deltas)
          peer.notify("item/agentMessage/delta", { ...FAKE_IDS, itemId: "m", delta });
        peer.notify("turn/completed", completed());
      }),
    );
    await turn.result;
    expect(await eventsOf(turn, "text")).toMatchObject([{ delta: deltas.join("") }]);
  });

  test("a request that is resent while open is handled and answered once", async () => {
    let handled = 0;
    const approve = async () => (
      handled++,
      await codex.request("account/read"),
      { decision: "accept" }
    );
    const { turn, fake, codex } = await runOn(
      turnThat(async (peer) => {
        const ask = () => peer.request("item/fileChange/requestApproval", FAKE_IDS, 0);
        await Promise.race([ask(), ask()]);
        peer.notify("turn/completed", completed());
      }),
      { handlers: { "item/fileChange/requestApproval": approve } },
    );
    await turn.result;
    expect(handled).toBe(1);
    expect(fake.received.filter((frame) => frame.result)).toEqual([
      { id: 0, result: { decision: "accept" } },
    ]);
  });

  test("a tool call that is resent after its answer gets that answer, and is not run again", async () => {
    let runs = 0;
    const answers = [];
    const call = { ...FAKE_IDS, callId: "c", namespace: "host", tool: "pay", arguments: {} };
    const { turn } = await runOn(
      turnThat(async (peer) => {
        for (const id of [0, 0, 1]) answers.push(await peer.request("item/tool/call", call, id));
        peer.notify("turn/completed", completed());
      }),
      { tools: [{ name: "pay", call: () => `payment ${++runs}` }] },
    );
    await turn.result;
    expect(answers.map(({ result }) => result.contentItems[0].text)).toEqual(
      Array(3).fill("payment 1"),
    );
  });

  test("an approval whose handler throws gets one refusal, and a yes is not reused for another request", async () => {
    const approve = ({ command }) =>
      command === "ls" ? { decision: "accept" } : Promise.reject(new Error("boom"));
    const method = "item/commandExecution/requestApproval";
    const { turn, fake } = await runOn(
      turnThat(async (peer) => {
        for (const command of ["ls", "rm"])
          await peer.request(
            method,
            { ...FAKE_IDS, command, availableDecisions: ["accept", "cancel"] },
            0,
          );
        peer.notify("turn/completed", completed());
      }),
      { handlers: { [method]: approve } },
    );
    await turn.result;
    expect(fake.received.flatMap(({ result }) => result?.decision ?? [])).toEqual([
      "accept",
      "decline",
    ]);
  });

  test("a person may take as long as they like, and their prompt is withdrawn when its call ends", async () => {
    fakeTimers("setTimeout", "clearTimeout");
    const [asked, patience] = [Promise.withResolvers(), Promise.withResolvers()];
    const approve = (_, { signal }) => (asked.resolve(signal), never());
    const item = { type: "commandExecution", id: "c", command: "ls", status: "failed" };
    const { turn, fake } = await runOn(
      turnThat(async (peer) => {
        const answer = peer.request("item/commandExecution/requestApproval", {
          ...FAKE_IDS,
          itemId: "c",
        });
        await patience.promise;
        peer.notify("item/completed", { ...FAKE_IDS, item });
        await answer;
        peer.notify("turn/completed", completed());
      }),
      { handlers: { "item/commandExecution/requestApproval": approve } },
    );
    const signal = await asked.promise;
    vi.advanceTimersByTime(3_600_000);
    vi.useRealTimers();
    expect(signal.aborted).toBe(false);
    patience.resolve();
    expect((await turn.result).status).toBe("completed");
    expect(signal.aborted).toBe(true);
    expect(fake.received.flatMap(({ result }) => result?.decision ?? [])).toEqual(["decline"]);
  });

  test("a sub-agent's answer and ending are not its parent's", async () => {
    const child = { threadId: "child", turnId: "child-turn" };
    const spawn = {
      type: "collabAgentToolCall",
      id: "s",
      tool: "spawnAgent",
      status: "completed",
      receiverThreadIds: ["child"],
    };
    const { turn } = await runOn(
      turnThat((peer) => {
        peer.notify("item/completed", { ...FAKE_IDS, item: spawn });
        peer.notify("item/completed", { ...message("The child's"), ...child });
        peer.notify("turn/completed", { ...completed({ id: child.turnId }), ...child });
        peer.notify("item/completed", message("The parent's"));
        peer.notify("turn/completed", completed());
      }),
    );
    expect(await eventsOf(turn, "message")).toMatchObject([{ text: "The parent's" }]);
    expect((await turn.result).text).toBe("The parent's");
  });

  test("an overloaded request is sent again", async () => {
    let tries = 0;
    const overloaded = Object.assign(new Error("Server overloaded; retry later."), {
      code: -32001,
    });
    const { codex } = await fakeCodex(
      { "model/list": () => (++tries < 3 ? Promise.reject(overloaded) : { data: [] }) },
      { transport },
    );
    expect(await codex.request("model/list")).toEqual({ data: [] });
    expect(tries).toBe(3);
  });

  test("at most 64 requests are in flight, and those that time out give up their place", async () => {
    const { codex, sent } = await fakeCodex({ "model/list": never }, { transport });
    const stop = new AbortController();
    const burst = Array.from({ length: 100 }, () =>
      codex.request("model/list", {}, { signal: stop.signal }),
    );
    await expect(codex.request("account/read", {}, { timeoutMs: 200 })).rejects.toMatchObject({
      kind: "timeout",
    });
    await expect.poll(() => sent("model/list").length).toBe(64);
    stop.abort();
    await Promise.allSettled(burst);
    await codex.request("account/read");
    expect([sent("model/list").length, sent("account/read").length]).toEqual([64, 1]);
  });
});

test("a frame may arrive a byte at a time, with U+2028 and multi-byte text in it", async () => {
  const text = "a\u2028é😀";
  const { codex } = await fakeCodex(
    turnThat(async (peer) => {
      for (const byte of Buffer.from(
        `${JSON.stringify({ method: "item/completed", params: message(text) })}\r\n`,
      )) {
        peer.raw(Buffer.of(byte));
        await new Promise((resolve) => setTimeout(resolve, 1));
      }
      peer.notify("turn/completed", completed());
    }),
  );
  expect((await (await codex.startThread()).run("Go").result).text).toBe(text);
});

test("a stop that Codex never confirms fails the turn, and is sent once", async () => {
  const { codex, sent } = await fakeCodex({ ...turnThat(() => {}), "turn/interrupt": never });
  const turn = (await codex.startThread()).run("Go");
  await reach(turn, (event) => event.type === "waiting");
  fakeTimers("setTimeout", "clearTimeout");
  const stopped = Promise.all([turn.interrupt(), turn.interrupt()]);
  await codex.request("account/read");
  await vi.advanceTimersByTimeAsync(10_000);
  await stopped;
  vi.useRealTimers();
  await codex.request("account/read");
  expect(await turn.result).toMatchObject({ status: "failed", error: { kind: "timeout" } });
  expect(sent("turn/interrupt")).toHaveLength(1);
});

test("a steer that Codex stored as the turn was stopped, and never announced, is not handed back", async () => {
  const items = [];
  const { codex } = await fakeCodex({
    ...turnThat(() => {}),
    "turn/steer": ({ clientUserMessageId: clientId }) =>
      void items.push({ type: "userMessage", clientId }),
    "turn/interrupt": (_, peer) =>
      peer.notify("turn/completed", completed({ status: "interrupted" })),
    "thread/turns/list": () => ({ data: [{ id: turnId, items: items.slice(0, 1) }] }),
  });
  const turn = (await codex.startThread()).run("Go");
  for (const text of ["Stored", "Dropped"]) await turn.steer(text);
  await turn.interrupt();
  expect((await turn.result).undelivered).toEqual(["Dropped"]);
});

test("a quota failure has its reset time", async () => {
  const { codex } = await fakeCodex(
    turnThat((peer) => {
      const rateLimits = {
        primary: { usedPercent: 100, resetsAt: 2000 },
        secondary: { usedPercent: 40, resetsAt: 9000 },
      };
      peer.notify("account/rateLimits/updated", { rateLimits });
      peer.notify(
        "turn/completed",
        completed({
          status: "failed",
          error: { message: "Limit", codexErrorInfo: "usageLimitExceeded" },
        }),
      );
    }),
  );
  expect((await (await codex.startThread()).run("Go").result).error).toEqual({
    kind: "quota",
    message: "Limit",
    resetsAt: 2_000_000,
  });
});

test("a provider's refusal is given in its own words, not as JSON", async () => {
  const error = { message: '{"error":{"message":"No such parameter","code":400}}' };
  const { codex } = await fakeCodex(
    turnThat((peer) => peer.notify("turn/completed", completed({ status: "failed", error }))),
  );
  const result = await (await codex.startThread()).run("Go").result;
  expect(result.error).toEqual({
    kind: "model",
    message: "No such parameter",
    refusedItem: "unknown",
  });
});

test("paging is lazy, and a cursor that loops is an error", async () => {
  const { codex, sent } = await fakeCodex({
    "model/list": () => ({ data: [1], nextCursor: "again" }),
  });
  await codex.list("model/list", {}).next();
  expect(sent("model/list")).toHaveLength(1);
  await expect(Array.fromAsync(codex.list("model/list", {}))).rejects.toThrow(
    /repeated a page cursor/,
  );
});

test("a turn that Codex accepts after its time-out is stopped", async () => {
  const late = Promise.withResolvers();
  const accept = turnThat(() => {})["turn/start"];
  const { codex, sent } = await fakeCodex(
    {
      "turn/start": (...args) => late.promise.then(() => accept(...args)),
      "turn/interrupt": (_, peer) => peer.notify("turn/completed", completed()),
    },
    { transport: "websocket", requestTimeoutMs: 500 },
  );
  expect((await (await codex.startThread()).run("Go").result).error.kind).toBe("timeout");
  late.resolve();
  await expect.poll(() => sent("turn/interrupt")).toMatchObject([{ params: FAKE_IDS }]);
});

test("a thread that opens after its caller gave up is let go, before it is opened again", async () => {
  const answer = Promise.withResolvers();
  const late = (id) => answer.promise.then(() => ({ thread: { id } }));
  const { codex, fake, sent } = await fakeCodex({
    "thread/start": () => late("started"),
    "thread/resume": ({ threadId }) => late(threadId),
  });
  const stop = new AbortController();
  const { signal } = stop;
  const opening = Promise.allSettled([
    codex.startThread({ signal }),
    codex.resumeThread("old", { signal }),
  ]);
  await expect.poll(() => sent("thread/resume").length + sent("thread/start").length).toBe(2);
  stop.abort();
  expect(await opening).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  const again = codex.resumeThread("old");
  await codex.request("account/read");
  answer.resolve();
  await again;
  const about = (id) =>
    fake.received.filter(({ params }) => params?.threadId === id).map(({ method }) => method);
  expect(about("started")).toEqual(["thread/unsubscribe"]);
  expect(about("old")).toEqual(["thread/resume", "thread/unsubscribe", "thread/resume"]);
});

test("Stop goes ahead of a full queue of requests, and withdraws a start that is still in it", async () => {
  const { codex, sent } = await fakeCodex({
    ...turnThat(() => {}),
    "thread/start": () => ({
      thread: { id: sent("thread/start")[1] ? "other" : FAKE_IDS.threadId },
    }),
    "turn/interrupt": (_, peer) =>
      peer.notify("turn/completed", completed({ status: "interrupted" })),
    "model/list": never,
  });
  const [thread, other] = [await codex.startThread(), await codex.startThread()];
  const running = thread.run("Go");
  await reach(running, ({ type }) => type === "started");
  for (let count = 0; count < 100; count++) codex.request("model/list").catch(() => {});
  const unsent = other.run("Go");
  await expect.poll(() => sent("model/list").length).toBe(64);
  await Promise.all([running.interrupt(), unsent.interrupt()]);
  for (const turn of [running, unsent]) expect((await turn.result).status).toBe("interrupted");
  expect(sent("turn/start")).toHaveLength(1);
});

test("starts that are never answered give up their places in the queue", async () => {
  let threads = 0;
  const { codex, sent } = await fakeCodex({
    "thread/start": () => ({ thread: { id: `thread-${threads++}` } }),
    "turn/start": never,
  });
  const opened = await Promise.all(Array.from({ length: 64 }, () => codex.startThread()));
  fakeTimers("setTimeout", "clearTimeout");
  const results = Promise.all(opened.map((thread) => thread.run("Go").result));
  while (sent("turn/start").length < 64) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(60_000);
  vi.useRealTimers();
  expect((await results).map(({ error }) => error.kind)).toEqual(Array(64).fill("timeout"));
  expect(await codex.request("account/read", {}, { timeoutMs: 5000 })).toHaveProperty("account");
});
