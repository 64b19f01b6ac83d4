// That the reads run and are checked. No test judges a time.
import { expect, test } from "vitest";
import { lookups, lookupSection } from "./lookups.ts";
import { linesOf } from "./table.ts";

const lookupLines = (work) => linesOf(lookupSection(work));

const brief = { ...lookups(30_000), runs: 1 };

test("each read gives a row, judged against the goal", async () => {
  const lines = await lookupLines({ ...brief, goalMs: 0 });
  expect(lines.filter((line) => line.includes("| 0 ms, MISSED |"))).toHaveLength(
    Object.keys(brief.reads).length,
  );
});

test("a wrong number of records stops the benchmark", async () => {
  const reads = { nothing: { run: () => [], count: 1 } };
  await expect(lookupLines({ ...brief, records: 10, reads })).rejects.toThrow("0 records, not 1");
});
