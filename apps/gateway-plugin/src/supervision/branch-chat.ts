// A branch as a model-locked chat. The gateway itself refuses to reset or delete one, or change its model.
import type { Supervisor } from "@codex-harness/harness";
import type { ThreadSummary } from "@codex-harness/supervision";
import type { TranscriptSink } from "@codex-harness/transcript-mirror";
import type { OpenClawConfig, OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { messagesOf } from "../messages.ts";
import { appendToTranscript } from "../sdk.ts";
import { keys } from "../conversation.ts";
import { branchKey } from "../branch-key.ts";

/** Opens the agent's one branch of a thread, making it if need be. Resolves with the chat's key. */
export async function continueThread(
  api: OpenClawPluginApi,
  supervision: Supervisor,
  { agentId, threadId, agentHome }: { agentId: string; threadId: string; agentHome: string },
): Promise<string> {
  const sessions = api.runtime.agent.session;
  const config = api.runtime.config.current() as OpenClawConfig;
  const storePath = sessions.resolveStorePath(config.session?.store, { agentId });
  const sessionKey = branchKey(agentId, threadId);
  const where = { agentId, sessionKey, storePath };
  const sessionIdNow = (): string | undefined =>
    sessions.getSessionEntry({ ...where, readConsistency: "latest" })?.sessionId;

  async function transcript(source: ThreadSummary): Promise<Pick<TranscriptSink, "append">> {
    const sessionId = sessionIdNow() ?? (await createChat(source));
    const chat = { config, agentId, sessionKey, sessionTarget: { ...where, sessionId } };
    const { modelProvider: provider, model: modelId = "codex" } = source;
    const speaker = { model: { api: "openai-responses" }, provider, modelId } as const;
    return {
      async append(records) {
        for (const record of records) {
          for (const message of messagesOf(record, speaker))
            await appendToTranscript(chat, message, keys.record(record.id));
        }
      },
    };
  }

  async function createChat({ title, cwd }: ThreadSummary): Promise<string> {
    const { sessionId } = await sessions.createSessionEntry({
      cfg: config,
      agentId,
      key: sessionKey,
      displayName: title,
      spawnedCwd: cwd,
      initialEntry: { agentHarnessId: "codex", modelSelectionLocked: true },
    });
    return sessionId;
  }

  // The chat went with its agent's store, and left the binding behind.
  if ((await supervision.branchOf(sessionKey))?.ready && !sessionIdNow())
    await supervision.release(sessionKey, { agentHome });
  await supervision.branch({ threadId, session: sessionKey, transcript }, { agentHome });
  return sessionKey;
}
