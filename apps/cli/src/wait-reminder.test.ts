import { expect, onTestFinished, test, vi } from "vitest";
import { reporter } from "./progress.ts";

test("a long wait is named once a minute, even with nobody watching, and a new wait counts afresh", () => {
  const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => written.mockRestore());
  const report = reporter(".", false);
  for (const [on, seconds] of [
    ["model", [0, 10, 59, 61, 70, 121]],
    ["approval", [0, 300]],
    ["model", [0, 65]],
  ])
    for (const each of seconds)
      report({ type: "waiting", on, ...(each && { forMs: each * 1000 }) });
  expect(written.mock.calls.flat()).toEqual(
    [1, 2, 1].map((minutes) =>
      expect.stringContaining(`Still waiting, after ${minutes} min, for the model.`),
    ),
  );
});
