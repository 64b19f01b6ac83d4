import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import { CODEX_APP_SERVER_CONTEXT_ENGINE_HOST } from "openclaw/plugin-sdk/agent-harness-runtime";
import { definePluginEntry, type OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import manifest from "../openclaw.plugin.json" with { type: "json" };
import { runAttempt } from "./attempt.ts";
import { isBranchKey } from "./branch-key.ts";
import { registerCommand } from "./command.ts";
import { compact } from "./compact.ts";
import { imageProvider } from "./describe-image.ts";
import { modelLister } from "./models.ts";
import { droppingBinding } from "./session-lifecycle.ts";
import { sessionName } from "./session-name.ts";
import { closeSharedHarness, harnessInUse, sharedHarness } from "./shared-harness.ts";
import { branchOwnership, loadBranchModels } from "./supervision/branch-ownership.ts";
import { registerSupervision } from "./supervision/catalogue.ts";
import { SHELL_AND_FILES } from "./tools.ts";

function agentHarness(api: OpenClawPluginApi): AgentHarnessV2 {
  return {
    id: "codex",
    label: "Codex",
    authBootstrap: "harness",
    contextEngineHostCapabilities: CODEX_APP_SERVER_CONTEXT_ENGINE_HOST.capabilities,
    // A promise that Codex's own tools get round no restriction, which restrictions.ts keeps.
    conversationToolPolicySupport: "exact",
    conversationToolPolicyNativeTools: SHELL_AND_FILES,
    supports: ({ provider }) =>
      provider === "openai" ? { supported: true, priority: 100 } : { supported: false },
    async runAttempt(attempt) {
      const result = await runAttempt(attempt, () => sharedHarness(api));
      if (isBranchKey(attempt.sessionKey)) await loadBranchModels(api, harnessInUse);
      return result;
    },
    compact: (params) => compact(api, params),
    resolveSessionRuntimeOwnership: branchOwnership,
    withSessionDeletion: droppingBinding(api),
    withSessionContextReset: droppingBinding(api),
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
    api.registerAgentHarness(modelLister(api));
    api.registerMediaUnderstandingProvider(imageProvider(api, () => sharedHarness(api)));
    registerCommand(api);
    registerSupervision(api);
  },
});
