import { expect, test } from "vitest";
import { project } from "./projection.ts";

const said = (role, text) => ({ id: text, role, text, time: 0 });
const call = (callId, text) => ({
  ...said("tool", text),
  tool: { name: "read", callId, input: { path: callId }, status: "completed" },
});

test("calls that a provider gave the same id are all carried, under ids of their own", async () => {
  const { items } = await project([call("call_0", "new"), call("call_0", "old")]);
  expect(items.flatMap(({ output }) => output ?? [])).toEqual(["old", "new"]);
  expect(new Set(items.map(({ call_id }) => call_id)).size).toBe(2);
});

test("the latest summary is carried however much came after it", async () => {
  const records = [
    said("user", "new"),
    said("user", "x".repeat(200)),
    said("user", "lost"),
    said("compaction", "Compacted.\nThe summary"),
  ];
  const { items, leftBehind } = await project(records, { bytes: 100 });
  const texts = items.map(({ content }) => content[0].text.slice(-11));
  expect(texts).toEqual(["The summary", "x".repeat(11), "new"]);
  expect(leftBehind).toEqual([expect.stringContaining("covers only some")]);
});

test("a turn that goes on keeps its task and every call, whatever is refused or does not fit", async () => {
  const calls = Array.from({ length: 30 }, (_, index) => call(`c${index}`, "word ".repeat(8_000)));
  const { items } = await project([call("earlier", "refused")], {
    turnSoFar: [said("user", "The task"), ...calls],
    refused: { calls: true },
    bytes: 100_000,
  });
  expect(items[0].content[0].text).toBe("The task");
  expect(items.filter(({ type }) => type === "function_call")).toHaveLength(30);
  expect(JSON.stringify(items).length).toBeLessThan(100_000);
});

test("a result that the first release withheld is still reported", async () => {
  const stored = call("c", "[not recorded, since it may hold what was redacted]");
  expect((await project([stored])).leftBehind).toEqual(["some tools' output"]);
});
