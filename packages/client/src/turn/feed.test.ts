// The reducer and its feed, given Codex's notifications in any order, with gaps anywhere.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Feed } from "./feed.ts";
import { reduce } from "./reduce.ts";
import { initialState } from "./state.ts";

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

function newFeed(turnKind = "message") {
  const events = [];
  const route = { threadId: "thread" };
  const feed = new Feed({
    kind: turnKind,
    route,
    clientId: "ours",
    emit: (event) => events.push(event),
    echoed() {},
  });
  return { feed, events };
}

test("in any order of notifications, the reducer starts once, ends once and then says nothing of its own", () => {
  const property = fc.property(
    kind,
    fc.array(fc.tuple(notification, subAgent), { size: "medium" }),
    (turnKind, news) => {
      let state = initialState(turnKind, turnKind === "compaction" ? "" : "t", undefined);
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

test("with gaps and replies anywhere, a turn has one ending, and has it once Codex no longer runs it", async () => {
  const snapshot = fc.record({
    running: fc.boolean(),
    turns: fc.option(fc.array(storedTurn, { maxLength: 2 }), { nil: undefined }),
  });
  const step = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.tuple(notification, subAgent).map((news) => (feed) => feed.receive(...news)),
    },
    fc.constant((feed) => feed.started("t")),
    snapshot.map((own) => (feed) => feed.catchUp([own], LOSS, true)()),
  );
  const property = fc.asyncProperty(
    kind,
    fc.array(step, { maxLength: 40, size: "max" }),
    snapshot,
    async (turnKind, steps, last) => {
      const { feed } = newFeed(turnKind);
      const endings = new Set();
      for (const each of [
        ...steps,
        () => feed.catchUp([{ ...last, running: false }], LOSS, true)(),
      ]) {
        each(feed);
        if (feed.state.ending) endings.add(feed.state.ending);
      }
      expect(endings.size).toBe(1);
      await Promise.all([feed.announced, feed.ended]);
    },
  );
  await fc.assert(property, RUNS);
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
    const { feed, events } = newFeed();
    const hear = (from, to) => wire.slice(from, to).forEach((each) => feed.receive(each));
    if (dropped > 0) feed.started("t");
    hear(0, dropped);
    const running = listed < wire.length;
    const stored = wire.slice(0, listed).filter(({ method }) => method === "item/completed");
    const turn = {
      id: "t",
      status: running ? "inProgress" : "completed",
      items: stored.map(({ params }) => params.item),
    };
    const settle = feed.catchUp([{ running, turns: [turn] }], LOSS, true);
    hear(subscribed, listed);
    settle();
    hear(listed);

    expect(feed.state).toMatchObject({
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
