// That the benchmark runs and checks its replies. No test judges a time.
import { expect, test } from "vitest";
import { measure } from "./measure.ts";
import { crowd, flood, frame, longSession, shellCalls, warmTurn } from "./workloads.ts";

const brief = [warmTurn, shellCalls, crowd(3), flood(1000, 1), frame(1), longSession(20)];

test.each(brief)("$name gives a row for each contender", async (workload) => {
  const rows = await measure({ ...workload, peers: {}, rounds: 1, turnsPerRound: 1 });
  expect(rows.map(({ through }) => through)).toEqual(Object.keys(workload.contenders));
  expect(rows.filter(({ ratio }) => !Number.isFinite(parseFloat(ratio)))).toEqual([]);
});

test("a wrong reply stops the benchmark", async () => {
  await expect(measure({ ...flood(10, 1), peers: {}, reply: "other" })).rejects.toThrow(
    "wrong reply",
  );
});
