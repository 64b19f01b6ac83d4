// Sends an answer back unless the tests have passed since the last change.
// The model runs them, so code that it wrote never runs outside the sandbox.

const TEST_COMMAND = process.env.TEST_COMMAND?.trim() || "npm test";

/** Any other command may have changed a file. */
const ONLY_READS =
  /^(?:cat|head|tail|ls|pwd|wc|nl|rg|grep|sed -n|git (?:status|diff|log|show))(?:\s[^>`$]*)?$/;

/** Any other tool, such as a plugin's or an MCP server's, may have too. Add yours that only read. */
const READING_TOOLS = new Set(["view_image", "web_search", "sleep"]);

/** Kept in memory: a new process does not know of changes that an earlier one left untested. */
const untested = new Set();

export default {
  hooks: {
    after_tool_call({ toolName, params, result }, { sessionKey }) {
      if (READING_TOOLS.has(toolName)) return;
      if (toolName !== "exec") return void untested.add(sessionKey);
      const command = params.command.trim();
      // Exactly this command: `npm test | tail` succeeds even when the tests fail.
      if (command === TEST_COMMAND && result.details?.exitCode === 0) untested.delete(sessionKey);
      else if (!command.split(/[;&|\n]+/).every((part) => ONLY_READS.test(part.trim())))
        untested.add(sessionKey);
    },
    before_agent_finalize(_, { sessionKey }) {
      if (!untested.has(sessionKey)) return;
      const reason = `Before you answer, run exactly \`${TEST_COMMAND}\`, and fix whatever fails.`;
      return { action: "revise", reason };
    },
  },
};
