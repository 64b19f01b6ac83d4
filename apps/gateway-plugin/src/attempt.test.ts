// A running gateway's bookkeeping cannot be made to fail on demand, so these tests make the attempt
// themselves. The gateway's SDK, the harness and Codex are real.
import { join } from "node:path";
import { findCodex } from "@codex-harness/client";
import { createHarness, resolveSettings } from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import { MODELS, says, scratchCodex, waits } from "@codex-harness/testkit";
import { resolveActiveEmbeddedRunSessionId } from "openclaw/plugin-sdk/agent-harness-runtime";
import { expect, onTestFinished, test, vi } from "vitest";
import { runAttempt } from "./attempt.ts";

const SESSION_KEY = "agent:main:main";

function throwDiskFull() {
  throw new Error("The disk is full.");
}

async function attemptRig(...script) {
  const scratch = await scratchCodex({ script });
  const state = join(scratch.root, "state");
  const env = { ...scratch.env, OPENCLAW_STATE_DIR: state };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const sessions = openSessions(state);
  const defaults = { mode: "ask", homeScope: "user", command: findCodex(import.meta.url) };
  const settings = resolveSettings({}, { source: "test", env: {}, envPrefix: "X_", defaults });
  const harness = createHarness({ settings, sessions });
  onTestFinished(async () => {
    await harness.close();
    sessions.close();
    await scratch.close();
    vi.unstubAllEnvs();
  });
  const run = vi.spyOn(harness, "run");
  const reset = vi.spyOn(harness, "reset");
  const attempt = {
    runId: "run",
    agentId: "main",
    sessionId: "session",
    sessionKey: SESSION_KEY,
    prompt: "Hello",
    provider: "openai",
    modelId: MODELS.code,
    model: { input: ["text"] },
    config: {},
    workspaceDir: scratch.cwd,
    timeoutMs: 600_000,
    hostCapabilities: { assertActive() {} },
  };
  return {
    harness,
    reset,
    turn: () => run.mock.results[0].value,
    attempt: (more) => runAttempt({ ...attempt, ...more }, () => harness),
  };
}

const cannotAttach = { replyOperation: { attachBackend: throwDiskFull } };

test("a turn that the gateway cannot register is stopped before the attempt fails", async () => {
  const rig = await attemptRig(waits());
  await expect(rig.attempt(cannotAttach)).rejects.toThrow("The disk is full.");
  const result = await Promise.race([rig.turn().result, Promise.resolve("still running")]);
  expect(result).toMatchObject({ status: "interrupted" });
  expect(resolveActiveEmbeddedRunSessionId(SESSION_KEY)).toBeUndefined();
});

test("a trajectory that cannot be written costs neither the reply nor the deadline", async () => {
  const rig = await attemptRig(says("Hi"), waits());
  const trajectory = { recordEvent: throwDiskFull, flush: throwDiskFull };
  const hostCapabilities = { assertActive() {}, trajectory };
  expect(await rig.attempt({ hostCapabilities })).toMatchObject({
    terminal: { kind: "ok" },
    assistantTexts: ["Hi"],
  });
  const { terminal } = await rig.attempt({ hostCapabilities, timeoutMs: 1_000 });
  expect(terminal.kind).toBe("timeout");
});

test("a helper run's session is reset when it ends, even if the attempt fails", async () => {
  const rig = await attemptRig(says("Reviewed"), waits());
  const helper = { sessionPersistence: "detached" };
  const { assistantTexts } = await rig.attempt({ ...helper, runId: "one" });
  expect(assistantTexts).toEqual(["Reviewed"]);
  await expect(rig.attempt({ ...helper, ...cannotAttach, runId: "two" })).rejects.toThrow("full");
  expect(rig.reset.mock.calls).toEqual([[{ session: "helper:one" }], [{ session: "helper:two" }]]);
  expect(rig.reset.mock.settledResults).toMatchObject([
    { type: "fulfilled" },
    { type: "fulfilled" },
  ]);
  await expect.poll(() => rig.harness.bindings()).toEqual([]);
});
