import { expect, onTestFinished, test, vi } from "vitest";
import { bestEffort } from "./best-effort.ts";

test("jobs that fail or never return hold a turn for five seconds in all", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const warnings = [];
  const tryTo = bestEffort((message) => warnings.push(message));
  const outcomes = [];
  const jobs = [
    async () => {},
    () => Promise.reject(new Error("disk full")),
    () => new Promise(() => {}),
    () => new Promise(() => {}),
  ];
  void (async () => {
    for (const job of jobs) outcomes.push(await tryTo(job()));
  })();
  await vi.advanceTimersByTimeAsync(5010);
  expect(outcomes).toEqual([true, false, false, false]);
  expect(warnings[0]).toBe("disk full");
});
