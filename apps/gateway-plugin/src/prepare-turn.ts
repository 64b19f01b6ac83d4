// An attempt, as the request and the host that the harness runs a turn with.
import type { Host, TurnRequest } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import { isIncognitoSessionKey } from "openclaw/plugin-sdk/routing";
import { contextEngineOf } from "./context-engine.ts";
import { codexHomeOf } from "./codex-home.ts";
import { pastOf } from "./conversation.ts";
import { credentialOf } from "./credential.ts";
import { contextOf, hooksOf } from "./hooks.ts";
import { instructionsOf } from "./instructions.ts";
import { limitsOf } from "./limits.ts";
import { mcpServersOf } from "./mcp-servers.ts";
import { personOf } from "./person.ts";
import { protectedPathsOf } from "./protected-paths.ts";
import { HOST_TOOLS_ONLY, isRestricted } from "./restrictions.ts";
import { type Attempt, defined, readTranscript, type StoredMessage } from "./sdk.ts";
import { sessionName } from "./session-name.ts";
import { isBranchKey } from "./branch-key.ts";
import type { ToolEffects } from "./tool-effects.ts";
import { hostToolsOf, toolSurfaceOf } from "./tools.ts";
import { gatewayTranscript, helpersTranscript } from "./transcript.ts";
import { searchRulesOf } from "./web-search.ts";

/** The gateway's thinking levels that Codex has too. The others leave the choice to Codex. */
const EFFORTS = new Set(["low", "medium", "high", "xhigh", "max", "ultra"]);

export async function prepareTurn(
  attempt: Attempt,
  effects: ToolEffects,
): Promise<{ request: TurnRequest; host: Host }> {
  const past = pastOf(isStored(attempt) ? await historyIfWanted(attempt) : helpersHistory(attempt));
  const permitted = allowed(toolSurfaceOf(attempt, effects), attempt.toolsAllow);
  const built = await sdk.resolveAgentHarnessBeforePromptBuildResult({
    ...defined({
      currentInboundContext: attempt.currentInboundContext,
      bootstrapContextRunKind: attempt.bootstrapContextRunKind,
    }),
    prompt: attempt.prompt,
    developerInstructions: "",
    messages: past,
    ctx: contextOf(attempt),
    toolAuthority: {
      ...defined({ fingerprint: attempt.toolAuthorityFingerprint }),
      activeToolNames: () => permitted.map(({ name }) => name),
      assertActive: attempt.hostCapabilities.assertActive,
    },
  });
  const restricted = isRestricted(attempt, built.toolsAllow);
  const { codex: webSearch } = searchRulesOf(attempt);
  const limits = restricted
    ? HOST_TOOLS_ONLY
    : { ...limitsOf(attempt), webSearch: webSearch !== undefined };
  const tools = hostToolsOf(attempt, allowed(permitted, built.toolsAllow), limits, effects);
  const toolNames = tools.map(({ name }) => name);
  return {
    request: requestOf(attempt, built.prompt),
    host: {
      ...personOf(attempt),
      ...(await instructionsOf(attempt, toolNames, built.developerInstructions)),
      tools,
      limits,
      protectedPaths: protectedPathsOf(attempt.config, attempt.workspaceDir),
      webSearch,
      hooks: hooksOf(attempt, past),
      mcpServers: restricted ? undefined : await mcpServersOf(attempt),
      contextEngine: contextEngineOf(attempt, past, toolNames),
      transcript: isStored(attempt)
        ? gatewayTranscript({ ...attempt, speaker: attempt })
        : helpersTranscript(attempt, helpersHistory(attempt)),
      ephemeral:
        attempt.sessionPersistence === "detached" || isIncognitoSessionKey(attempt.sessionKey),
      credential: credentialOf(attempt),
      agentHome: attempt.agentDir && codexHomeOf(attempt.agentDir),
    },
  };
}

export function isStored({ sessionTarget, sessionPersistence }: Attempt): boolean {
  return sessionTarget !== undefined && sessionPersistence !== "detached";
}

/** Only these are owed the whole of it. */
async function historyIfWanted(attempt: Attempt): Promise<StoredMessage[]> {
  const hooks = sdk.getAgentHarnessHookRunner();
  const wanted =
    hooks?.hasHooks("before_prompt_build") ||
    hooks?.hasHooks("llm_input") ||
    sdk.isActiveHarnessContextEngine(attempt.contextEngine);
  return wanted ? readTranscript(attempt) : [];
}

function helpersHistory({ sessionManager }: Attempt): StoredMessage[] {
  const messages = sessionManager?.buildSessionContext().messages ?? [];
  return messages.map((message, index) => ({ entryId: String(index), message }));
}

function allowed(tools: sdk.AnyAgentTool[], list: string[] | undefined): sdk.AnyAgentTool[] {
  return sdk.applyEmbeddedAttemptToolsAllow(tools, list, { toolMeta: sdk.getPluginToolMeta });
}

function requestOf(attempt: Attempt, prompt: string): TurnRequest {
  const { images = [], thinkLevel } = attempt;
  return {
    session: sessionName(attempt),
    // `/new` and `/reset` keep the session's key and id, and change only this.
    generation: attempt.sessionTarget?.expectedLifecycleRevision ?? attempt.sessionId,
    input: [prompt, ...images],
    model: attempt.modelId,
    modelLocked: isBranchKey(attempt.sessionKey),
    effort: EFFORTS.has(thinkLevel) ? thinkLevel : undefined,
    showsReasoning: (attempt.reasoningLevel ?? "off") !== "off",
    trigger: attempt.trigger === "heartbeat" ? "heartbeat" : "chat",
    lightweight: attempt.bootstrapContextMode === "lightweight",
    cwd: attempt.cwd ?? attempt.workspaceDir,
  };
}
