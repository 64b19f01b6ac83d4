// Two harnesses take turns on one session, through one listening Codex.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { calls, runs, says } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { hostTool, remoteRig, settingsOf } from "../../test/rig.ts";
import { createHarness } from "../index.ts";

/** It answers slowly, so that any answer of the other host's would reach Codex first. */
function slowHost(name) {
  const execute = vi.fn(() => sleep(100, `Paid by ${name}`));
  const approve = vi.fn(() => sleep(100, "allow-once"));
  return { tools: [hostTool("pay", { execute })], approve, execute };
}

test("the host that ran the last turn answers none of the next one's requests", async () => {
  const rig = await remoteRig();
  const settings = { appServer: { ...rig.settings.appServer, mode: "ask" } };
  await rig.restart(settings);
  const second = createHarness({ settings: settingsOf(settings), sessions: rig.sessions });
  onTestFinished(() => second.close());

  const threadIds = new Set();
  for (const [name, harness] of Object.entries({ A: rig.harness, B: second, C: rig.harness })) {
    rig.model.script(
      calls("pay", {}, "host"),
      runs(`touch ${name}`, { escalate: "Why" }),
      says("Done"),
    );
    const { execute, ...host } = slowHost(name);
    const result = await harness.run({ session: "s", cwd: rig.cwd, input: "Go" }, host).result;
    expect(result).toMatchObject({ status: "completed", text: "Done" });
    expect(rig.last().toolOutputs.at(-2)).toContain(`Paid by ${name}`);
    expect(existsSync(join(rig.cwd, name))).toBe(true);
    expect([execute.mock.calls.length, host.approve.mock.calls.length]).toEqual([1, 1]);
    threadIds.add(result.threadId);
  }
  expect(threadIds.size).toBe(1);
});
