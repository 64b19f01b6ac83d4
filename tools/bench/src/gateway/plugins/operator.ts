// An operator's own plugin, the same in every gateway: a tool, a policy if asked for, a way to age a session, and a reading of the heap.
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
// @ts-expect-error It ships without types.
import { appendSessionTranscriptMessagesByIdentity as append } from "openclaw/plugin-sdk/session-transcript-runtime";
import { getHeapStatistics, queryObjects } from "node:v8";
import { TOOL, TOOL_RESULT } from "./tool.ts";

/** It takes room in the history, and no plugin tells it to the model. */
const OLD_MESSAGE = {
  role: "custom",
  customType: "bench",
  content: "old ".repeat(500),
  display: false,
  timestamp: 0,
};

export default {
  id: "operator",
  register(api: OpenClawPluginApi): void {
    api.registerTool({
      ...TOOL,
      label: TOOL.name,
      execute: async () => ({ content: [{ type: "text", text: TOOL_RESULT }], details: {} }),
    });
    if (process.env.BENCH_POLICY) {
      api.on("before_tool_call", ({ params }) =>
        JSON.stringify(params).includes("forbidden")
          ? { block: true, blockReason: "Blocked" }
          : undefined,
      );
      api.on("after_tool_call", () => {});
    }
    api.registerGatewayMethod("bench.age", async ({ params, respond }) => {
      const where = { agentId: "main", sessionKey: String(params.sessionKey) };
      const { sessionId } = api.runtime.agent.session.getSessionEntry(where) ?? {};
      const messages = Array.from({ length: Number(params.messages) }, () => ({
        message: OLD_MESSAGE,
      }));
      respond(true, (await append({ ...where, sessionId, messages })).length);
    });
    api.registerGatewayMethod("bench.heap", ({ respond }) => {
      // It begins with a full collection.
      queryObjects(class {});
      respond(true, getHeapStatistics().used_heap_size);
    });
  },
};
