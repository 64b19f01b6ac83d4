// The reducer and the machine, given their inputs in any order, with gaps anywhere.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { queued, step } from "./machine.ts";
import { reduce } from "./reduce.ts";
import { initialProgress } from "./progress.ts";

const LOSS = { kind: "connection", message: "Lost" };
const ITEMS = [
  { type: "userMessage", id: "u", clientId: "ours", content: [{ type: "text", text: "Go" }] },
  { type: "reasoning", id: "r", summary: ["Hm"] },
  { type: "commandExecution", id: "c", command: "ls", status: "completed" },
  { type: "dynamicToolCall", id: "d", tool: "t", status: "failed" },
  { type: "contextCompaction", id: "k" },
  { type: "hookPrompt", id: "h" },
  { type: "agentMessage", id: "a", text: "Looking", phase: "commentary" },
  { type: "agentMessage", id: "m", text: "The answer", phase: "final_answer" },
];
const counts = fc.nat(1000).map((n) => ({
  inputTokens: n,
  cachedInputTokens: 0,
  outputTokens: n,
  reasoningOutputTokens: 0,
  totalTokens: 2 * n,
}));
const turnId = fc.constantFrom("t", "t", "t", "other");
const status = fc.constantFrom("completed", "interrupted", "failed", "inProgress");
const storedTurn = fc.record({ id: turnId, status, items: fc.subarray(ITEMS) });
const on = (methods, params) =>
  fc.record({
    method: fc.constantFrom(...methods),
    params: fc.record({ threadId: fc.constant("thread"), ...params }),
  });
const itemEvent = on(["item/started", "item/completed"], {
  turnId,
  item: fc.constantFrom(...ITEMS),
});
const notification = fc.oneof(
  { weight: 6, arbitrary: itemEvent },
  on(["item/agentMessage/delta", "item/reasoning/textDelta", "item/commandExecution/outputDelta"], {
    turnId,
    itemId: fc.constantFrom("m", "r", "c"),
    delta: fc.constant("x"),
  }),
  on(["turn/started", "turn/completed"], { turn: storedTurn }),
  on(["thread/tokenUsage/updated"], {
    turnId,
    tokenUsage: fc.record({ total: counts, last: counts }),
  }),
  on(["error"], { turnId, willRetry: fc.boolean(), error: fc.constant({ message: "Oops" }) }),
  on(["thread/status/changed", "thread/closed", "what/ever"], {
    status: fc.constantFrom(
      { type: "idle" },
      { type: "active", activeFlags: ["waitingOnApproval"] },
    ),
  }),
);
const subAgent = fc.constantFrom(undefined, undefined, undefined, "child");
const kind = fc.constantFrom("message", "review", "compaction");
const RUNS = { seed: 1, numRuns: 1000 };

const SETUP = { threadId: "thread", kind: "message", clientId: "ours", remote: true };
const STOP = { type: "stop", ending: { status: "interrupted" } };
const TIMEOUT = { kind: "timeout", message: "Late" };
const READY = { type: "ready" };
const ACCEPTED = { type: "accepted", turnId: "t" };
const CLEANED_UP = { type: "cleanedUp", subAgentsWereBusy: false };
const said = (method, params) => ({
  type: "notification",
  notification: { method, params: { threadId: "thread", ...params } },
});
const announced = (id = "t") => said("turn/started", { turn: { id } });
const ended = (how, id = "t") => said("turn/completed", { turn: { id, status: how } });
const rejoined = (own) => [
  { type: "dropped", loss: LOSS },
  { type: "snapshot", snapshots: [own] },
  { type: "caughtUp" },
];

/** Feeds a new machine. Its state is frozen before each step, which therefore cannot change it. */
function play(inputs, setup) {
  let state = queued({ ...SETUP, ...setup });
  const effects = [];
  for (const input of inputs) {
    for (const part of [state, ...Object.values(state)]) Object.freeze(part);
    const [next, more] = step(state, input);
    state = next;
    effects.push(...more);
  }
  const all = (name) => effects.filter(({ action }) => action === name);
  return { state, effects, all, ending: all("finish")[0]?.ending };
}

test("in any order of notifications, the reducer starts once, ends once and then says nothing of its own", () => {
  const property = fc.property(
    kind,
    fc.array(fc.tuple(notification, subAgent), { size: "medium" }),
    (turnKind, news) => {
      let state = initialProgress(turnKind, turnKind === "compaction" ? "" : "t", undefined);
      let starts = 0;
      for (const [each, from] of news) {
        const [next, events] = reduce(state, each, from);
        starts += events.filter(({ type }) => type === "started").length;
        if (state.ending)
          expect([next.ending, next.answer, from ? [] : events]).toEqual([
            state.ending,
            state.answer,
            [],
          ]);
        else if (from) expect([next.ending, next.answer]).toEqual([undefined, state.answer]);
        else if (each.method === "turn/completed")
          expect(Boolean(next.ending)).toBe(each.params.turn.id === state.turnId);
        state = next;
      }
      expect(starts).toBeLessThanOrEqual(1);
      expect(state.usage.totalTokens).toBeGreaterThanOrEqual(0);
    },
  );
  return fc.assert(property, RUNS);
});

const snapshot = fc.record({
  threadId: fc.constant("thread"),
  running: fc.boolean(),
  mayBeStarting: fc.boolean(),
  turns: fc.option(fc.array(storedTurn, { maxLength: 2 }), { nil: undefined }),
});
const inputOf = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
const often = (weight, arbitrary) => ({ weight, arbitrary });
const anyInput = fc.oneof(
  often(16, inputOf("notification", { notification, subAgent })),
  often(8, fc.constantFrom(READY, ACCEPTED, announced(), ended("interrupted"))),
  often(4, inputOf("request", { fromSubAgent: fc.boolean() })),
  often(4, inputOf("answer", { id: fc.nat(4), answer: fc.constantFrom("yes", undefined) })),
  often(4, fc.constantFrom(STOP, CLEANED_UP, { type: "subAgentsIdle" }, { type: "caughtUp" })),
  often(2, inputOf("retryPrepared", { possible: fc.boolean() })),
  often(2, inputOf("snapshot", { snapshots: fc.array(snapshot, { maxLength: 2 }) })),
  often(
    2,
    inputOf("providerFailed", {
      failure: fc.constant(TIMEOUT),
      retryNotice: fc.constantFrom("Again", undefined),
    }),
  ),
  inputOf("stored", { turn: storedTurn }),
  inputOf("dropped", { loss: fc.constant(LOSS) }),
  fc.oneof(
    inputOf("deadline", { failure: fc.constant(TIMEOUT) }),
    inputOf("failed", {
      step: fc.constantFrom("prepare", "start", "interrupt", "cleanUp"),
      failure: fc.constant(TIMEOUT),
    }),
    inputOf("closed", {
      loss: fc.constant(LOSS),
      canInquire: fc.boolean(),
      hasPendingSteers: fc.boolean(),
    }),
  ),
);
/** Any one of these is enough to end a turn, once the awaiting that it waits for has reported back. */
const LAST_RESORTS = [
  [{ type: "closed", loss: LOSS, canInquire: true, hasPendingSteers: false }],
  [STOP, { type: "deadline", failure: TIMEOUT }],
  [READY, ...rejoined({ running: false, turns: [] }), { type: "retryPrepared", possible: false }],
];
const JOB_OUTCOMES = [{ type: "subAgentsIdle" }, CLEANED_UP, { type: "snapshot", snapshots: [] }];

test("in any order of inputs, a turn ends exactly once, and answers each request exactly once", async () => {
  const [phases, actions] = [new Set(), new Set()];
  const property = fc.property(
    fc.record({ kind, waitForSubAgents: fc.boolean(), remote: fc.boolean() }),
    fc.constantFrom([], [READY], [READY, ACCEPTED, announced()]),
    fc.array(anyInput, { maxLength: 60, size: "max" }),
    fc.constantFrom(...LAST_RESORTS),
    (setup, opening, given, lastResort) => {
      const ids = [];
      const inputs = [...opening, ...given].map((input) =>
        input.type === "request" ? { ...input, id: ids.push(ids.length) - 1 } : input,
      );
      // Only a sub-agent's request may outlive the turn, and Codex withdraws it in the end.
      const withdrawals = inputs.flatMap(({ fromSubAgent, id }) =>
        fromSubAgent ? { type: "answer", id } : [],
      );
      const { state, effects, all } = play(
        [...inputs, ...lastResort, ...JOB_OUTCOMES, ...withdrawals],
        setup,
      );
      const idsOf = (name) => all(name).map(({ id }) => id);
      expect([state.phase, all("finish").length]).toEqual(["done", 1]);
      expect(idsOf("reply").toSorted((a, b) => a - b)).toEqual(ids);
      expect(new Set(idsOf("ask")).size).toBe(all("ask").length);
      expect(Math.max(all("start").length, all("cleanUp").length)).toBeLessThanOrEqual(1);
      expect(all("interrupt").length).toBeLessThanOrEqual(1 + all("retry").length);
      const afterwards = effects.slice(effects.indexOf(all("finish")[0]) + 1);
      expect(afterwards.filter(({ action }) => !/reply|stopLateTurn/.test(action))).toEqual([]);
      phases.add(play(inputs, setup).state.phase);
      for (const { action } of effects) actions.add(action);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(phases.size).toBe(6);
  expect([...actions]).toEqual(
    expect.arrayContaining(["retry", "inquire", "stopLateTurn", "claim"]),
  );
});

test("a Stop waits for the turn to be announced, is sent once, and lets no further request be asked", () => {
  const before = [READY, STOP, ACCEPTED];
  expect(play(before).all("interrupt")).toEqual([]);
  const request = { type: "request", id: 1, fromSubAgent: false };
  const rest = [announced(), STOP, request, ended("interrupted"), CLEANED_UP];
  const { all, ending } = play([...before, ...rest]);
  expect(all("interrupt")).toMatchObject([{ turnId: "t" }]);
  expect([all("ask"), all("reply")]).toMatchObject([[], [{ id: 1, answer: undefined }]]);
  expect([all("cleanUp"), ending]).toMatchObject([[{ stopWork: true }], STOP.ending]);
});

test("a turn that finishes as Stop is on its way has completed, unless its sub-agents had not", () => {
  const race = [READY, ACCEPTED, announced(), STOP, ended("completed")];
  expect(play([...race, CLEANED_UP]).ending.status).toBe("completed");
  expect(play([...race, { ...CLEANED_UP, subAgentsWereBusy: true }]).ending).toEqual(STOP.ending);
});

test("a silent provider gets a second turn of Codex's, unless Stop comes first", () => {
  const silence = { type: "providerFailed", failure: TIMEOUT, retryNotice: "Again" };
  const cutOff = [READY, ACCEPTED, announced(), silence, ended("interrupted")];
  const prepared = { type: "retryPrepared", possible: true };
  const second = [{ ...ACCEPTED, turnId: "u" }, announced("u"), ended("completed", "u")];
  const retried = play([...cutOff, prepared, ...second, CLEANED_UP]);
  expect([retried.all("resendSteers").length, retried.ending.status]).toEqual([1, "completed"]);
  const stopped = play([...cutOff, STOP, prepared, CLEANED_UP]);
  expect([stopped.all("retry"), stopped.ending]).toEqual([[], STOP.ending]);
});

test.each([
  ["nothing", { turns: [] }],
  ["unknown", { turns: [], mayBeStarting: true }],
  ["unknown", { turns: undefined }],
])("a start whose reply was lost has reached %s if Codex shows %j", (reached, own) => {
  const { ending } = play([READY, ...rejoined({ running: false, ...own }), CLEANED_UP]);
  expect(ending).toEqual({ status: "failed", error: { ...LOSS, reached } });
});

test("whatever stretch of a turn is missed, its reader gets each thing once and the whole text", () => {
  const ids = { threadId: "thread", turnId: "t" };
  const items = ITEMS.filter(({ type }) => type !== "hookPrompt");
  const wire = [
    { method: "turn/started", params: { ...ids, turn: { id: "t" } } },
    ...items.flatMap((item) => [
      { method: "item/started", params: { ...ids, item } },
      ...Array.from(item.text ?? "", (delta) => ({
        method: "item/agentMessage/delta",
        params: { ...ids, itemId: item.id, delta },
      })),
      { method: "item/completed", params: { ...ids, item } },
    ]),
    {
      method: "turn/completed",
      params: { threadId: "thread", turn: { id: "t", status: "completed" } },
    },
  ];
  const point = fc.nat(wire.length);
  const property = fc.property(fc.tuple(point, point, point), (points) => {
    const [dropped, subscribed, listed] = points.toSorted((a, b) => a - b);
    const live = (from, to) =>
      wire.slice(from, to).map((each) => ({ type: "notification", notification: each }));
    const running = listed < wire.length;
    const stored = wire.slice(0, listed).filter(({ method }) => method === "item/completed");
    const turn = {
      id: "t",
      status: running ? "inProgress" : "completed",
      items: stored.map(({ params }) => params.item),
    };
    const [drop, replay, caughtUp] = rejoined({ running, turns: [turn] });
    const { state, effects } = play([
      READY,
      ...(dropped > 0 ? [ACCEPTED] : []),
      ...live(0, dropped),
      drop,
      replay,
      ...live(subscribed, listed),
      caughtUp,
      ...live(listed),
    ]);
    const events = effects.filter(({ type }) => type);

    expect(state.progress).toMatchObject({
      ending: { status: "completed" },
      answer: { text: "The answer" },
    });
    expect(events.flatMap(({ type, delta }) => (type === "text" ? delta : [])).join("")).toBe(
      "LookingThe answer",
    );
    const marks = events
      .filter(({ type }) => type !== "text" && type !== "waiting")
      .map(({ type }) => type);
    expect(marks.join()).toBe(
      "started,input,reasoning,tool,tool,tool,tool,compaction,compaction,message,message",
    );
  });
  return fc.assert(property, RUNS);
});
