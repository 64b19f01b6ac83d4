import { expect, test } from "vitest";
import { LIMITS } from "../budgets.ts";
import { deferredTurn } from "./deferred-turn.ts";
import { TurnLog } from "./log.ts";

const MIB = 1024 * 1024;
const DONE = { status: "completed", text: "", undelivered: [] };
const text = (delta) => ({ type: "text", itemId: "m", delta });
const wordsOf = (entries) =>
  entries.flatMap(({ event }) => (event.type === "text" ? event.delta : [])).join("");

/** A turn whose body is played by the test. */
function openTurn() {
  const { promise, resolve } = Promise.withResolvers();
  let context;
  const turn = deferredTurn((given) => ((context = given), promise));
  return { turn, ...context, end: () => resolve(DONE) };
}

async function first(turn, type) {
  for await (const { event } of turn.entries()) if (event.type === type) return event;
}

test("every reader gets the same numbered entries, whenever it starts", async () => {
  const { turn, emit, end, id } = openTurn();
  const early = Array.fromAsync(turn.entries());
  const plain = [Array.fromAsync(turn), Array.fromAsync(turn)];
  for (const delta of ["a", "b", "c"]) {
    emit(text(delta));
    await new Promise(setImmediate);
  }
  end();
  const entries = await early;
  expect(turn.id).toBe(id);
  expect(entries.map(({ seq, event }) => [seq, event.delta ?? event.type])).toEqual([
    [1, "a"],
    [2, "b"],
    [3, "c"],
    [4, "result"],
  ]);
  expect(await Array.fromAsync(turn.entries())).toEqual(entries);
  expect(await Array.fromAsync(turn.entries({ after: 2 }))).toEqual(entries.slice(2));
  expect(await Array.fromAsync(turn.entries({ after: 9 }))).toEqual([]);
  for (const events of await Promise.all([...plain, Array.fromAsync(turn)]))
    expect(events).toEqual(["a", "b", "c"].map(text));
  await expect(Array.fromAsync(turn.entries({ after: -1 }))).rejects.toThrow(/"after"/);
});

test("a loop that follows a break goes on from there", async () => {
  const { turn, emit, end } = openTurn();
  for (const message of ["one", "two"]) emit({ type: "notice", message });
  end();
  for await (const event of turn) if (event.message === "one") break;
  expect(await Array.fromAsync(turn)).toEqual([{ type: "notice", message: "two" }]);
});

test("a signal stops a reader and not the turn, and disposing stops the turn", async () => {
  const turn = deferredTurn(
    ({ signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)),
  );
  const stop = new AbortController();
  const reading = Array.fromAsync(turn.entries({ signal: stop.signal }));
  stop.abort(new Error("Enough"));
  await expect(reading).rejects.toThrow("Enough");
  await turn[Symbol.asyncDispose]();
  expect(await first(turn, "result")).toMatchObject({ status: "interrupted" });
});

test("old output is let go, a late reader is told so, and no word of the model's is lost", async () => {
  const log = new TurnLog();
  const output = "x".repeat(MIB);
  for (let id = 0; id < 200; id++) {
    log.append({ type: "tool", phase: "start", id });
    log.append({ type: "tool", phase: "output", id, delta: output });
    log.append({ type: "tool", phase: "end", id, output });
    log.append({ type: "text", itemId: id, delta: "word" });
  }
  log.append({ type: "result" });
  const entries = await Array.fromAsync(log.read());
  const events = entries.map(({ event }) => event);
  const results = events.filter(({ phase }) => phase === "end");
  expect(JSON.stringify(events).length).toBeLessThan(LIMITS.logLength + 2 * MIB);
  expect(wordsOf(entries)).toBe("word".repeat(200));
  expect(results).toHaveLength(200);
  expect([results[0].output, results[199].output]).toEqual([
    expect.stringMatching(/left out/),
    output,
  ]);
  expect(events.filter(({ type }) => type === "notice")).toHaveLength(1);
  expect(entries.every(({ seq }, index) => seq > (entries[index - 1]?.seq ?? 0))).toBe(true);
});

test("one command's endless output is bounded too", async () => {
  const log = new TurnLog();
  const delta = "x".repeat(MIB / 4);
  for (let count = 0; count < 400; count++)
    log.append({ type: "tool", phase: "output", id: "c", delta });
  log.append({ type: "result" });
  const kept = JSON.stringify(await Array.fromAsync(log.read()));
  expect(kept.length).toBeLessThan(LIMITS.logLength + 2 * MIB);
});

test("old deltas are joined, and a reader can still go on from between any two", async () => {
  const log = new TurnLog();
  const keepingUp = log.read();
  const deltas = Array.from({ length: 100_000 }, (_, index) => `${index} `);
  for (const delta of deltas) {
    log.append(text(delta));
    await keepingUp.next();
  }
  log.append({ type: "result" });
  for (const after of [0, 7]) {
    const entries = await Array.fromAsync(log.read({ after }));
    expect(entries.length).toBeLessThan(90_000);
    expect(wordsOf(entries) === deltas.slice(after).join("")).toBe(true);
  }
});

const approval = { kind: "command", command: "ls", cwd: "/" };

test("the first answer wins, a malformed one is refused, and the loser's signal aborts", async () => {
  const { turn, ask, end } = openTurn();
  let losing;
  const asking = ask(
    { type: "approval", approval },
    { respond: (signal) => ((losing = signal), new Promise(() => {})) },
  );
  const { id, ...logged } = await first(turn, "approval");
  expect(logged).toEqual({ type: "approval", approval });
  expect(() => turn.answer(id, "yes")).toThrow(/must be "allow-once"/);
  expect([turn.answer("other", "deny"), losing.aborted]).toEqual([false, false]);
  expect([turn.answer(id, "allow-once"), turn.answer(id, "deny")]).toEqual([true, false]);
  expect([await asking, losing.aborted]).toEqual(["allow-once", true]);
  expect(await ask({ type: "approval", approval }, { respond: () => true })).toBe("deny");
  end();
  const outcomes = (await Array.fromAsync(turn.entries())).flatMap(({ event }) =>
    event.type === "answered" ? event.answer : [],
  );
  expect(outcomes).toEqual(["allow-once", "deny"]);
  expect(await Array.fromAsync(turn)).toEqual([]);
});

test("a secret answer reaches the asker and not the log", async () => {
  const { turn, ask } = openTurn();
  const questions = [{ id: "name" }, { id: "pin", isSecret: true }];
  const asking = ask({ type: "question", questions });
  const answers = { name: ["Ann"], pin: ["1234"], pim: ["1234"] };
  turn.answer((await first(turn, "question")).id, answers);
  expect(await asking).toEqual(answers);
  expect((await first(turn, "answered")).answer).toEqual({ name: ["Ann"] });
});

test("a prompt is withdrawn by its signal, or by the end of its turn", async () => {
  const { turn, ask, end } = openTurn();
  const stop = new AbortController();
  const asked = Promise.allSettled([
    ask({ type: "approval", approval }, { signal: stop.signal }),
    ask({ type: "approval", approval }),
  ]);
  stop.abort();
  end();
  expect(await asked).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  const events = (await Array.fromAsync(turn.entries())).map(({ event }) => event);
  expect(events.map(({ type, outcome }) => outcome ?? type).join()).toBe(
    "approval,approval,withdrawn,withdrawn,result",
  );
  expect(turn.answer(events[1].id, "allow-once")).toBe(false);
});

test("an approval can be answered through a turn that follows its own", async () => {
  const inner = openTurn();
  const outer = deferredTurn(({ follow }) => follow(inner.turn));
  const asking = inner.ask({ type: "approval", approval });
  const { id } = await first(outer, "approval");
  expect([outer.answer(id, "allow-always"), outer.answer(id, "deny")]).toEqual([true, false]);
  expect(await asking).toBe("allow-always");
  expect(await first(outer, "answered")).toMatchObject({ id, answer: "allow-always" });
});

test("a turn that follows another goes on from where its body stopped reading", async () => {
  const notice = (message) => ({ type: "notice", message });
  const inner = deferredTurn(async ({ emit }) => {
    for (const message of ["one", "two"]) emit(notice(message));
    return { status: "completed", undelivered: [] };
  });
  const outer = deferredTurn(async ({ emit, follow }) => {
    for await (const event of inner) {
      emit(event);
      break;
    }
    return follow(inner);
  });
  expect(await Array.fromAsync(outer)).toEqual([notice("one"), notice("two")]);
});
