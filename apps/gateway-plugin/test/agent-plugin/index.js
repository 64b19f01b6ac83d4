// An ordinary OpenClaw plugin with a tool, middleware, a context engine, a sandbox and every hook. It logs each call.
import { appendFileSync } from "node:fs";
import { registerSandboxBackend } from "openclaw/plugin-sdk/sandbox";

const log = (hook, sessionKey, detail) =>
  appendFileSync(process.env.HOOK_LOG, `${JSON.stringify({ hook, sessionKey, detail })}\n`);
const text = (value) => ({ content: [{ type: "text", text: value }] });
const GIST = { role: "user", content: "The engine's gist", timestamp: 0 };
const PHOTO = {
  type: "image",
  mimeType: "image/png",
  data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
};

const RULES = {
  before_prompt_build: ({ prompt }) => ({
    prependContext: "Context from a plugin.",
    appendSystemContext: "Rule from a plugin.",
    ...(prompt.includes("narrowly") && { toolsAllow: ["ticket"] }),
  }),
  before_tool_call: ({ params }) =>
    params.id === 13 ? { block: true, blockReason: "Unlucky" } : undefined,
  before_message_write: ({ message }) =>
    JSON.stringify(message.content).includes("Off the record") ? { block: true } : undefined,
  tool_result_persist() {},
  after_tool_call() {},
  before_agent_finalize() {},
  llm_input() {},
  llm_output() {},
  agent_end() {},
};

export default {
  id: "test-agent",
  register(api) {
    for (const [hook, rule] of Object.entries(RULES)) {
      api.on(hook, (event, { sessionKey }) => {
        log(hook, sessionKey, event.toolName ?? event.message?.role);
        return rule(event);
      });
    }
    api.registerCommand({
      name: "ship",
      description: "Ships",
      agentPromptGuidance: [
        "For other runtimes.",
        { text: "Use /ship.", surfaces: ["codex_app_server"] },
      ],
      handler: () => ({ text: "Shipped" }),
    });
    api.registerTool(
      ({ sessionKey }) => ({
        name: "ticket",
        label: "Ticket",
        description: "Reads a ticket",
        parameters: { type: "object", properties: { id: { type: "number" } } },
        execute: async (_, { id }) => ({
          content: [
            ...text(`Ticket ${id} of ${sessionKey}`).content,
            ...(id === 99 ? [PHOTO] : []),
          ],
          details: {},
        }),
      }),
      { name: "ticket" },
    );
    api.registerAgentToolResultMiddleware(
      ({ result }) => {
        const [checked] = text(`${result.content[0].text} (checked)`).content;
        return { result: { ...result, content: result.content.with(0, checked) } };
      },
      { runtimes: ["codex"], matcher: ["ticket"] },
    );
    // It stands in for a container: commands sent to it are only echoed.
    registerSandboxBackend("test-box", async ({ workspaceDir }) => ({
      id: "test-box",
      runtimeId: "box",
      runtimeLabel: "box",
      workdir: workspaceDir,
      buildExecSpec: async ({ command }) => ({
        argv: ["/bin/echo", "In the box:", command],
        env: {},
        stdinMode: "pipe-closed",
      }),
      runShellCommand: async () => ({ stdout: Buffer.alloc(0), stderr: Buffer.alloc(0), code: 0 }),
    }));
    api.registerContextEngine("test-agent", () => ({
      info: {
        id: "test-agent",
        name: "Test",
        transcriptSemantics: {
          currentTurnFence: "before-current-turn-entry-v1",
          turnAdvancementIdempotency: "atomic-idempotent-v1",
        },
      },
      ingest: async () => ({ ingested: true }),
      compact: async () => ({ ok: true, compacted: false }),
      assemble: async ({ messages, prompt }) => ({
        messages: [
          ...(prompt?.includes("summarised") ? [] : messages),
          ...(/summarised|annotated/.test(prompt) ? [GIST] : []),
        ],
        estimatedTokens: 1,
        systemPromptAddition: "Note from the engine.",
      }),
      async commitTurn({ sessionKey }) {
        log("commitTurn", sessionKey);
        return { status: "committed" };
      },
    }));
  },
};
