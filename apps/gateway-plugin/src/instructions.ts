// What the gateway's agent is, as the harness's instructions.
import { basename } from "node:path";
import type { Host, TextFile } from "@codex-harness/harness";
import * as sdk from "openclaw/plugin-sdk/agent-harness-runtime";
import { listRegisteredPluginAgentPromptGuidance } from "openclaw/plugin-sdk/plugin-runtime";
import { type Attempt, defined } from "./sdk.ts";

const SILENCE = "When a message needs no answer from you, reply with NO_REPLY and nothing else.";
const DELEGATION =
  "Codex's own sub-agents end with this turn. For work that must outlast it, or for an ACP agent such as Claude Code, use the host tool sessions_spawn.";

/** `fromPlugins` is what their `before_prompt_build` added. */
export async function instructionsOf(
  attempt: Attempt,
  toolNames: string[],
  fromPlugins: string,
): Promise<Pick<Host, "instructions" | "heartbeat">> {
  const {
    config,
    sessionKey,
    sessionId,
    agentId,
    chatType,
    workspaceDir,
    sourceReplyDeliveryMode,
    requireExplicitMessageTarget,
  } = attempt;
  // The gateway leaves out what this session may not see, as MEMORY.md in a group.
  const { contextFiles, bootstrapFiles } = await sdk.resolveBootstrapContextForRun(
    defined({
      config,
      sessionKey,
      sessionId,
      agentId,
      chatType,
      workspaceDir: attempt.bootstrapWorkspaceDir ?? workspaceDir,
      contextMode: attempt.bootstrapContextMode,
      runKind: attempt.bootstrapContextRunKind,
    }),
  );
  const missing = new Set(bootstrapFiles.filter((file) => file.missing).map(({ path }) => path));
  const files = contextFiles.filter(({ path }) => !missing.has(path));
  const named = (name: string): TextFile | undefined =>
    files.find(({ path }) => basename(path).toUpperCase() === name.toUpperCase());
  const [memory, bootstrap, checklist] = ["MEMORY.md", "BOOTSTRAP.md", "HEARTBEAT.md"].map(named);
  // Codex reads the working folder's own.
  const projectDoc =
    (attempt.cwd ?? workspaceDir) === workspaceDir ? named("AGENTS.md") : undefined;
  const has = (name: string): boolean => toolNames.includes(name);
  return {
    heartbeat: { checklist },
    instructions: {
      persona: files.filter((file) => ![memory, bootstrap, checklist, projectDoc].includes(file)),
      memory: memory && { ...memory, searchable: has("memory_search") },
      bootstrap,
      skills:
        attempt.bootstrapContextMode === "lightweight" ? undefined : attempt.skillsSnapshot?.prompt,
      guidance: {
        delivery: sdk.buildHarnessVisibleReplyGuidance({
          messageToolAvailable: has("message"),
          ...defined({ sourceReplyDeliveryMode, requireExplicitMessageTarget }),
        }),
        silence: attempt.silentReplyPromptMode === "none" ? undefined : SILENCE,
        delegation: has("sessions_spawn") ? DELEGATION : undefined,
        date: sdk.buildTemporalContextText({
          sessionStatusAvailable: has("session_status"),
          ...defined({ configuredTimezone: config?.agents?.defaults?.userTimezone }),
        }),
        commands: listRegisteredPluginAgentPromptGuidance({
          surface: "codex_app_server",
          includeLegacyGlobalGuidance: false,
        }).join("\n"),
        channel: attempt.extraSystemPrompt,
        plugins: fromPlugins,
      },
    },
  };
}
