// That the benchmark runs and checks its replies. No test judges a time.
import { expect, test } from "vitest";
import { measure } from "./measure.ts";
import { flood, longSession, WORKLOADS } from "./workloads.ts";

const brief = [...WORKLOADS.filter(({ server }) => !server), flood(1000, 1), longSession(20)];

test.each(brief)("$name gives a row for each contender", async (workload) => {
  const rows = await measure({ ...workload, rounds: 1, turnsPerRound: 1 });
  expect(rows.map(({ contender }) => contender)).toEqual(Object.keys(workload.contenders));
  expect(rows.filter(({ ratio }) => !Number.isFinite(ratio))).toEqual([]);
});

test("a wrong reply stops the benchmark", async () => {
  await expect(measure({ ...flood(10, 1), reply: "other" })).rejects.toThrow("wrong reply");
});
