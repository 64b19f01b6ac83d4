// That the workloads run and are checked. No test judges a time.
import { expect, test } from "vitest";
import { measure } from "./measure.ts";
import { branching, listing } from "./supervision.ts";

test("a listing and a branch are each measured", async () => {
  expect(await measure({ ...listing(130), turnsPerRound: 1 })).toHaveLength(2);
  expect(await measure({ ...branching(1), turnsPerRound: 1 })).toHaveLength(1);
});
