// A server that has nothing to say is not given up. Only one that answers no probe is.
import { setTimeout as sleep } from "node:timers/promises";
import { FAKE_IDS, processesOf, runs, says, waits } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import {
  completed,
  eventsOf,
  fakeCodex,
  fakeTimers,
  message,
  reach,
  realCodex,
  turnThat,
} from "../../test/rig.ts";

/** The probe's ticks are the test's to give, so that a slow machine cannot fail a healthy server. */
async function passTime(ms, between) {
  for (let passed = 0; passed < ms; passed += 5_000) {
    vi.advanceTimersByTime(5_000);
    await between?.();
  }
}

test("with no limit on the provider, a silent turn is probed and runs on, and says what it waits on and for how long", async () => {
  fakeTimers("setInterval", "clearInterval", "Date");
  const speak = Promise.withResolvers();
  let [probes, answers] = [0, 0];
  const tap = ({ direction, message: { id } }) =>
    id === "probe" && (direction === "sent" ? probes++ : answers++);
  const { start, model } = await realCodex({
    script: [[waits(speak.promise), says("At last")]],
    client: { tap, provider: { silenceMs: Infinity } },
  });
  const turn = (await start()).run("Go");
  await model.nextRequest();
  await passTime(30 * 60_000, async () => {
    while (answers < probes) await sleep(1);
  });
  speak.resolve();
  const reminders = (await eventsOf(turn, "waiting")).filter(({ forMs }) => forMs);
  expect(await turn.result).toMatchObject({ status: "completed", text: "At last" });
  expect(probes).toBeGreaterThan(100);
  expect(reminders.at(-1)).toEqual({ type: "waiting", on: "model", forMs: 30 * 60_000 });
});

test("a turn that works for an hour is not cut, and one that goes mute is freed by its deadline", async () => {
  const accepted = Promise.withResolvers();
  const { codex } = await fakeCodex(
    {
      ...turnThat(accepted.resolve),
      "turn/interrupt": (_, peer) =>
        peer.notify("turn/completed", completed({ status: "interrupted" })),
    },
    { transport: "websocket" },
  );
  fakeTimers("setInterval", "clearInterval", "setTimeout", "clearTimeout", "Date");
  const deadline = new AbortController();
  const thread = await codex.startThread();
  const turn = thread.run("Go", { signal: deadline.signal });
  const peer = await accepted.promise;
  for (let minute = 0; minute < 60; minute++) {
    peer.notify("item/completed", { ...FAKE_IDS, item: { type: "webSearch", id: `${minute}` } });
    await reach(turn, ({ phase }) => phase === "end");
    vi.advanceTimersByTime(60_000);
  }
  peer.notify("account/rateLimits/updated", { rateLimits: {} });
  vi.advanceTimersByTime(60_000);
  expect(await reach(turn, ({ forMs }) => forMs)).toMatchObject({ on: "model" });
  deadline.abort(new DOMException("late", "TimeoutError"));
  expect(await turn.result).toMatchObject({
    status: "interrupted",
    error: { kind: "timeout", message: expect.stringContaining("caller's deadline") },
  });
  expect(thread.state).toBe("idle");
});

test("a frozen server is reported within 30 s, and killed with its command", async () => {
  fakeTimers("setInterval", "clearInterval");
  const rig = await realCodex({ script: [runs("sleep 300; true", { yieldMs: 30_000 })] });
  const turn = (await rig.start({ sandbox: "danger-full-access" })).run("Go");
  await reach(turn, ({ phase }) => phase === "start");
  process.kill(processesOf(rig).find(({ parent }) => parent === process.pid).pid, "SIGSTOP");
  await sleep(50);
  await passTime(30_000);
  expect(await turn.result).toMatchObject({
    status: "failed",
    error: { kind: "connection", message: expect.stringContaining("no probe within 30 s") },
  });
  await rig.codex.close();
  expect(processesOf(rig)).toEqual([]);
});

test("an answer whose turn/completed never comes is delivered once Codex's record has the turn as done", async () => {
  fakeTimers("setInterval", "clearInterval");
  const statuses = ["inProgress", "completed"];
  const { codex } = await fakeCodex({
    ...turnThat((peer) => peer.notify("item/completed", message("Done"))),
    "thread/turns/list": () => ({ data: [completed({ status: statuses.shift() }).turn] }),
  });
  const thread = await codex.startThread();
  const turn = thread.run("Go");
  await reach(turn, ({ type }) => type === "message");
  await passTime(20_000, () => codex.request("account/read"));
  expect([statuses, thread.busy]).toEqual([["completed"], true]);
  await passTime(10_000, () => codex.request("account/read"));
  expect(await turn.result).toMatchObject({ status: "completed", text: "Done" });
  expect(thread.busy).toBe(false);
});

test("a connection with no work is not probed", async () => {
  fakeTimers("setInterval", "clearInterval");
  const { codex, sent } = await fakeCodex(
    turnThat((peer) => [
      peer.notify("item/completed", message("Hi")),
      peer.notify("turn/completed", completed()),
    ]),
  );
  await (await codex.startThread()).run("Go").result;
  await passTime(60_000);
  await codex.request("account/read");
  expect(sent("thread/loaded/list")).toEqual([]);
});
