import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import { definePluginEntry, type OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import manifest from "../openclaw.plugin.json" with { type: "json" };
import { runAttempt } from "./attempt.ts";
import { sessionName } from "./session-name.ts";
import { closeSharedHarness, sharedHarness } from "./shared-harness.ts";

function agentHarness(api: OpenClawPluginApi): AgentHarnessV2 {
  return {
    id: "codex",
    label: "Codex",
    authBootstrap: "harness",
    // With these two, the gateway refuses a turn that it sandboxes or whose tools it restricts,
    // instead of letting Codex's own tools get round the restriction.
    executionEnvironment: "host-only",
    conversationToolPolicyNativeTools: ["exec", "process", "read", "write", "edit", "apply_patch"],
    supports: ({ provider }) =>
      provider === "openai" ? { supported: true, priority: 100 } : { supported: false },
    runAttempt: (attempt) => runAttempt(attempt, () => sharedHarness(api)),
    reset: (session) => sharedHarness(api).reset({ session: sessionName(session) }),
  };
}

export default definePluginEntry({
  id: manifest.id,
  name: manifest.name,
  description: manifest.description,
  register(api) {
    api.registerService({ id: manifest.id, start() {}, stop: closeSharedHarness });
    api.registerAgentHarness(agentHarness(api));
  },
});
