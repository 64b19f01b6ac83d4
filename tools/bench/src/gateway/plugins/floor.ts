// The least that a plugin can do to have Codex answer: no host tools, persona, hooks or storage of its own.
import type { AgentHarnessV2 } from "openclaw/plugin-sdk/agent-harness";
import { emitAgentEvent } from "openclaw/plugin-sdk/agent-harness-runtime";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
// @ts-expect-error It ships without types.
import { appendSessionTranscriptMessageByIdentityStrict as append } from "openclaw/plugin-sdk/session-transcript-runtime";
import { type BareConnection, bareConnection } from "../../bare-connection.ts";
import { TOOL, TOOL_RESULT } from "./tool.ts";

const threads = new Map<string, Promise<string>>();
let connection: Promise<BareConnection> | undefined;

async function reply(
  server: string,
  session: string,
  cwd: string,
  model: string,
  prompt: string,
): Promise<string> {
  const codex = await (connection ??= bareConnection(JSON.parse(server), TOOL_RESULT));
  const tool = {
    type: "function",
    name: TOOL.name,
    description: TOOL.description,
    inputSchema: TOOL.parameters,
  };
  const start = {
    model,
    cwd,
    sandbox: "danger-full-access",
    approvalPolicy: "never",
    dynamicTools: [tool],
  };
  const thread =
    threads.get(session) ??
    codex.request("thread/start", start).then(({ result }) => result.thread.id);
  threads.set(session, thread);
  return codex.turn(await thread, prompt);
}

const runAttempt: AgentHarnessV2["runAttempt"] = async (attempt) => {
  const {
    runId,
    sessionId,
    sessionKey = "",
    sessionTarget,
    config,
    workspaceDir,
    prompt,
  } = attempt;
  await attempt.userTurnTranscriptRecorder?.persistApproved();
  const text = await reply(
    process.env.FLOOR_SERVER ?? "",
    sessionKey,
    workspaceDir,
    attempt.modelId,
    prompt,
  );
  emitAgentEvent({ runId, sessionKey, stream: "assistant", data: { text, delta: text } });
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const message = {
    role: "assistant" as const,
    content: [{ type: "text" as const, text }],
    api: attempt.model.api,
    provider: attempt.provider,
    model: attempt.modelId,
    stopReason: "stop" as const,
    timestamp: Date.now(),
    usage: { ...none, totalTokens: 0, cost: { ...none, total: 0 } },
  };
  const idempotencyKey = `floor:${runId}`;
  await append({
    ...sessionTarget,
    config,
    runId,
    updateMode: "inline",
    message: { ...message, idempotencyKey },
  });
  return {
    terminal: { kind: "ok" },
    sessionIdUsed: sessionId,
    messagesSnapshot: [message],
    assistantTexts: [text],
    lastAssistant: message,
    currentAttemptAssistant: message,
    assistantTranscriptOwned: true,
    assistantTranscriptIdempotencyKey: idempotencyKey,
    toolMetas: [],
    didSendViaMessagingTool: false,
    messagingToolSentTexts: [],
    messagingToolSentMediaUrls: [],
    messagingToolSentTargets: [],
    cloudCodeAssistFormatError: false,
    replayMetadata: { hadPotentialSideEffects: false, replaySafe: true },
    itemLifecycle: { startedCount: 0, completedCount: 0, activeCount: 0 },
  };
};

export default {
  id: "floor",
  register(api: OpenClawPluginApi): void {
    api.registerAgentHarness({
      id: "codex",
      label: "Floor",
      authBootstrap: "harness",
      supports: ({ provider }) =>
        provider === "openai" ? { supported: true } : { supported: false },
      runAttempt,
    });
  },
};
