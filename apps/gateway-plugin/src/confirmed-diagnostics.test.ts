import { expect, onTestFinished, test, vi } from "vitest";
import { ConfirmedDiagnostics } from "./confirmed-diagnostics.ts";

async function offered() {
  const harness = {
    binding: () => ({ session: "s", threadId: "t" }),
    withCodex: vi.fn(),
    supervision: { branchOf() {} },
  };
  const context = { harness, host: {}, request: { session: "s" } };
  const diagnostics = new ConfirmedDiagnostics();
  const [words] = /confirm \w+/.exec(await diagnostics.run(context, "ann", "It broke"));
  return {
    upload: harness.withCodex,
    confirm: (sender) => diagnostics.run(context, sender, words),
  };
}

test("only the sender who asked can confirm", async () => {
  const { upload, confirm } = await offered();
  await expect(confirm("bob")).rejects.toThrow("not valid");
  expect(upload).not.toHaveBeenCalled();
  expect(await confirm("ann")).toContain("codex resume t");
  expect(upload).toHaveBeenCalledOnce();
});

test("a token lapses after five minutes", async () => {
  const { upload, confirm } = await offered();
  vi.setSystemTime(Date.now() + 5 * 60_000 + 1);
  onTestFinished(() => void vi.useRealTimers());
  await expect(confirm("ann")).rejects.toThrow("not valid");
  expect(upload).not.toHaveBeenCalled();
});
