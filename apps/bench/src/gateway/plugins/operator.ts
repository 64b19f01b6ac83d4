// An operator's own plugin, the same in every gateway: a tool, a policy if asked for, and two readings.
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import { getHeapStatistics, queryObjects } from "node:v8";
import { TOOL, TOOL_RESULT } from "./tool.ts";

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
    api.registerGatewayMethod("bench.heap", ({ respond }) => {
      // It begins with a full collection.
      queryObjects(class {});
      respond(true, getHeapStatistics().used_heap_size);
    });
  },
};
