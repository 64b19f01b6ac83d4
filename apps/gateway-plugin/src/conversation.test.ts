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
  notice: () => [ours(keys.notice())],
  rewind: (id) => [ours(keys.rewind(String(id - 3)))],
};
const historyOf = (names) =>
  [...names.flatMap((name, index) => STEPS[name](String(index))), user()].map(
    ({ role, idempotencyKey }, index) => ({
      entryId: `m${index}`,
      idempotencyKey,
      message: { role, content: `m${index}` },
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
