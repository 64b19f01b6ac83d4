import { expect, test } from "vitest";
import { reviewCompaction } from "./index.ts";

const { signal } = new AbortController();
const fails = () => Promise.reject(new Error("Out of order"));

test("an automatic compaction ignores a veto, and keeps the text beside it", async () => {
  const reviewers = [() => ({ veto: "No", keep: "One" }), () => ({ keep: "Two" })];
  expect(await reviewCompaction(reviewers, "auto", signal)).toBe("One\n\nTwo");
});

test("a veto with no reason is still a veto", async () => {
  await expect(reviewCompaction([() => ({ veto: "" })], "manual", signal)).rejects.toMatchObject({
    kind: "policy",
  });
});

test("a reviewer that fails vetoes a manual compaction, and its error is passed on for an automatic one", async () => {
  await expect(reviewCompaction([fails], "manual", signal)).rejects.toThrow(/vetoed.*Out of order/);
  await expect(reviewCompaction([fails], "auto", signal)).rejects.toThrow(/^Out of order$/);
});

test("a review that is stopped is not reported as a veto", async () => {
  const stopped = AbortSignal.abort(new Error("Stopped"));
  await expect(reviewCompaction([fails], "manual", stopped)).rejects.toThrow(/^Stopped$/);
});
