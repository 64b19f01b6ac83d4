import { expect, test } from "vitest";
import { HookRunner } from "./hook-runner.ts";
import { ruleOn } from "./tool-gate.ts";

const { signal } = new AbortController();
const runnerOf = (hooks) => new HookRunner([hooks], { sessionKey: "s", cwd: "/" });

function rulingOn(answer) {
  const call = { toolName: "exec", params: {}, toolCallId: "1", cwd: "/", signal };
  return ruleOn(call, runnerOf({ before_tool_call: () => answer }), async () => true);
}

test.each([
  [new Error("Not here"), /wrong answer.*Not here/],
  [{ blockReason: "Not here" }, /^Not here$/],
  [new Map([["block", true]]), /received Map/],
  [new Response(null, { status: 403 }), /received Response/],
  [(function* () {})(), /received Generator/],
])("a hook that answers %o blocks the call", async (answer, reason) => {
  expect((await rulingOn(answer)).blocked).toMatch(reason);
});

test.each([false, undefined])("a reason beside block: %s does not block", async (block) => {
  expect(await rulingOn({ block, blockReason: "Only if it matches" })).toEqual({ params: {} });
});

test.each([
  ["before_agent_finalize", { decision: "block", reason: "Run the tests" }],
  ["before_agent_finalize", { reason: "Run the tests" }],
  ["before_message_write", new Error("Keep this out")],
  ["review_compaction", new Error("Not now")],
])("%s may not answer %o", async (name, answer) => {
  const [hook] = runnerOf({ [name]: () => answer }).deciders(name);
  await expect(hook({}, { signal })).rejects.toThrow(/wrong answer/);
});
