import * as fc from "fast-check";
import { expect, test } from "vitest";
import { certainPartOf, conversationOf, keys } from "./conversation.ts";

const user = () => ({ role: "user" });
const ours = (idempotencyKey, role = "assistant") => ({ role, idempotencyKey });
const STEPS = {
  turn: (id) => [user(), ours(keys.reply(id))],
  steeredTurn: (id) => [user(), ours(keys.record(`${id}:first`)), user(), ours(keys.reply(id))],
  silentTurn: (id) => [user(), ours(keys.record(`${id}:tool`), "toolResult")],
  stopped: () => [user()],
  unsent: () => [user(), ours(keys.unsent(), "custom")],
  elsewhere: () => [user(), { role: "assistant" }],
  compaction: (id) => [ours(keys.record(`${id}:compaction`), "custom")],
  notice: () => [ours(keys.notice())],
  rewind: (id) => [ours(keys.rewind(String(id - 3)))],
};
const historyOf = (names) =>
  [...names.flatMap((name, index) => STEPS[name](String(index))), user()].map(
    ({ role, idempotencyKey }, index) => ({
      entryId: `m${index}`,
      idempotencyKey,
      message: {
        role,
        content: `m${index}`,
        customType: idempotencyKey?.includes("compaction") ? "codex-harness.compaction" : "other",
      },
    }),
  );

test("what is taken from a tail is the end of what the whole history gives", async () => {
  const steps = fc.array(fc.constantFrom("turn", "turn", ...Object.keys(STEPS)), {
    maxLength: 20,
    size: "max",
  });
  await fc.assert(
    fc.property(steps, fc.nat(30), (names, from) => {
      const history = historyOf(names);
      const [part, whole] = [certainPartOf(history.slice(from)), conversationOf(history)];
      expect(part).toEqual(whole.slice(whole.length - part.length));
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(certainPartOf(historyOf(["turn", "turn", "turn"]).slice(1))).toHaveLength(8);
});

test("a message that never reached Codex is told later, unless a retry answered it", () => {
  const unheard = (history) =>
    conversationOf(history)
      .filter(({ threadId }) => !threadId)
      .map(({ id }) => id);
  expect(unheard(historyOf(["stopped", "unsent"]))).toEqual(["m1"]);
  const retried = historyOf(["unsent", "turn"]).toSpliced(2, 1);
  expect(unheard(retried)).toEqual([]);
});

const idsOf = (records) => records.filter(({ role }) => role !== "marker").map(({ id }) => id);

test("a compaction at a turn's start comes before its prompt", () => {
  const history = historyOf(["turn", "stopped", "compaction"]).slice(0, -1);
  expect(idsOf(conversationOf(history))).toEqual(["m0", "m1", "m3"]);
});

test("a rewind to a turn that was stopped removes the turns after it", () => {
  const history = historyOf(["turn", "stopped", "turn", "turn", "rewind"]);
  expect(idsOf(conversationOf(history))).toEqual(["m0", "m1"]);
});

test("a call that is filled in after a crash does not take the next turn's prompt for its own", () => {
  const history = historyOf(["stopped", "silentTurn"]).slice(0, -1);
  const [lost, next, call] = history.map(({ message }) => message);
  Object.assign(lost, { timestamp: 5_400 });
  Object.assign(next, { timestamp: 9_000 });
  Object.assign(call, { codexHarness: { turnStartedAt: 5_000 } });
  expect(idsOf(conversationOf(history))).toEqual(["m0", "m2"]);
});

test("a history that the first release stored is read, without the details that it lacks", () => {
  const text = (words) => [{ type: "text", text: words }];
  const call = { type: "toolCall", id: "c", name: "exec", arguments: { command: "false" } };
  const result = { toolCallId: "c", toolName: "exec", isError: true, content: text("No") };
  const history = [
    ["run-1:user", { role: "user", content: "Go" }],
    ["codex-harness:t:tool:c:0", { role: "assistant", content: [call] }],
    ["codex-harness:t:tool:c:1", { role: "toolResult", ...result }],
    ["codex-harness:t:reply", { role: "assistant", content: text("Done") }],
  ].map(([idempotencyKey, message], index) => ({ entryId: `m${index}`, idempotencyKey, message }));
  expect(conversationOf(history)).toMatchObject([
    { id: "t:marker:start" },
    { role: "user", text: "Go", turnId: "t" },
    { text: "No", tool: { name: "exec", input: { command: "false" }, status: "failed" } },
    { role: "assistant", text: "Done", turnId: "t" },
    { id: "t:marker:end" },
  ]);
});
