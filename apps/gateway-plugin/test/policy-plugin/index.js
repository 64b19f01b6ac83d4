// An ordinary OpenClaw plugin. It rules on a command by the words in it, and logs every hook.
import { appendFileSync } from "node:fs";

const RULES = {
  before_tool_call({ params: { command = "" } }) {
    if (command.includes("blocked")) return { block: true, blockReason: "Not here" };
    if (command.includes("crashed")) throw new Error("boom");
    if (command.includes("original"))
      return { params: { command: command.replace("original", "rewritten") } };
    if (command.includes("held"))
      return { requireApproval: { title: "May I?", description: command, timeoutMs: 600_000 } };
    return undefined;
  },
  before_agent_finalize: ({ lastAssistantMessage }) =>
    lastAssistantMessage === "Draft" ? { action: "revise", reason: "Try again" } : undefined,
};

export default {
  id: "test-policy",
  register(api) {
    for (const hook of [
      "llm_input",
      "before_tool_call",
      "after_tool_call",
      "before_agent_finalize",
      "llm_output",
      "agent_end",
    ]) {
      api.on(hook, (event, { sessionKey }) => {
        appendFileSync(
          process.env.HOOK_LOG,
          `${JSON.stringify({ hook, sessionKey, toolName: event.toolName, params: event.params })}\n`,
        );
        return RULES[hook]?.(event);
      });
    }
  },
};
