import { expect, test } from "vitest";
import { planPolicy } from "./index.ts";

const plan = (options) => planPolicy({ cwd: "/project", ...options });
const gate = { before_tool_call() {} };

test.each([
  [{ hooks: { beforeToolCall() {} } }, "beforeToolCall"],
  [{ hooks: [gate, Promise.resolve(gate)] }, "not awaited"],
  [{ nativeTools: { deny: ["shell"] } }, '"shell"'],
])("%o is refused, since it would enforce nothing", (options, cause) => {
  expect(() => plan(options)).toThrow(cause);
});

test.each([
  [{}, []],
  [{ hooks: { after_tool_call() {}, before_prompt_build() {} } }, []],
  [{ nativeTools: { deny: ["exec"] } }, []],
  [{ nativeTools: { deny: ["apply_patch"] } }, ["preToolUse"]],
  [{ limits: { nativeTools: false } }, ["preToolUse"]],
  [{ hooks: gate }, ["preToolUse"]],
  [{ hooks: gate, events: ["permission_request"] }, ["permissionRequest"]],
  [{ redact: [/key/], events: [] }, ["postToolUse"]],
])("%o has Codex call %j", (options, relayHooks) => {
  expect(plan(options).load.relayHooks).toEqual(relayHooks);
});

test("it warns if a blocking hook would not see every call", () => {
  expect(plan({ hooks: gate }).warning).toBeUndefined();
  expect(plan({ hooks: gate, events: ["permission_request"] }).warning).toContain("pre_tool_use");
});

test("a record is dropped, kept whole, or rewritten without what the hooks could not see", async () => {
  const { prepareRecord } = plan({
    hooks: {
      tool_result_persist: ({ message }) => ({ message: { ...message, content: "Shortened" } }),
      before_message_write: ({ message }) => ({ block: message.role === "reasoning" }),
    },
  });
  const record = { id: "1", role: "user", text: "Hello", media: ["image"] };
  expect(await prepareRecord(record)).toBe(record);
  expect(await prepareRecord({ ...record, role: "reasoning" })).toBeUndefined();
  const tool = { name: "exec", callId: "2" };
  expect(await prepareRecord({ ...record, role: "tool", tool })).toEqual({
    id: "1",
    role: "tool",
    tool,
    text: "Shortened",
    rewritten: true,
  });
});
