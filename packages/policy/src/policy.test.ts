import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tool } from "@codex-harness/client";
import { calls, compacts, MODELS, runs, says } from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { policyRig } from "../test/rig.ts";
import { planPolicy } from "./index.ts";

const made = (rig, ...names) => names.filter((name) => existsSync(join(rig.cwd, name)));

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("a hook blocks one call and rewrites another, and only the one that ran is observed", async () => {
    const after_tool_call = vi.fn();
    const before_tool_call = ({ params }) =>
      params.command === "touch a" ? { blockReason: "Not a" } : { params: { command: "touch c" } };
    const rig = await policyRig(
      { hooks: { before_tool_call, after_tool_call } },
      { model, script: [runs("touch a"), runs("touch b"), says("Done")] },
    );
    expect((await rig.run()).calls).toMatchObject([
      { status: "blocked", output: "Not a", input: { command: "touch a" } },
      { status: "completed", input: { command: "touch c" } },
    ]);
    expect(made(rig, "a", "b", "c")).toEqual(["c"]);
    expect(after_tool_call.mock.calls.map(([{ params }]) => params)).toEqual([
      { command: "touch c" },
    ]);
  });

  test("a pattern keeps every match from the model and the events, a blocked call's too", async () => {
    const before_tool_call = ({ params }) =>
      params.command === "true" ? { blockReason: "It needs key-333" } : undefined;
    const rig = await policyRig(
      { redact: [/key-\d+/], hooks: { before_tool_call } },
      {
        model,
        files: { env: "key-111 key-222" },
        script: [runs("cat env"), runs("true"), says("Done")],
      },
    );
    const { events, calls: ended } = await rig.run();
    expect(ended.map(({ output }) => output.trim())).toEqual([
      "[redacted] [redacted]",
      "It needs [redacted]",
    ]);
    expect(JSON.stringify([events, rig.outputs()])).not.toMatch(/key-\d/);
  });

  test("a guarded tool meets the hook once, and a blocked call of it is reported as blocked", async () => {
    const run = vi.fn(() => "open");
    const input = z.object({ id: z.number() });
    const tools = [tool({ name: "ticket", description: "A ticket", input, run })];
    const before_tool_call = vi.fn(({ params }) => ({
      block: params.id === 2,
      blockReason: "Not 2",
    }));
    const script = [
      calls("ticket", { id: 1 }, "host"),
      calls("ticket", { id: 2 }, "host"),
      says("Done"),
    ];
    const rig = await policyRig({ hooks: { before_tool_call } }, { model, tools, script });
    const isHostTool = (name) => name === "hostticket";
    expect((await rig.run({ isHostTool })).calls).toMatchObject([
      { status: "completed", output: "open" },
      { status: "blocked", output: "Not 2" },
    ]);
    expect(before_tool_call.mock.calls.map(([{ toolName }]) => toolName)).toEqual([
      "ticket",
      "ticket",
    ]);
    expect(run).toHaveBeenCalledOnce();
  });
});

test("a hook's question goes to a person, and the wait is reported", async () => {
  const rig = await policyRig(
    { hooks: { before_tool_call: () => ({ requireApproval: { title: "Sure?" } }) } },
    { script: [runs("touch a"), runs("touch b"), says("Done")] },
  );
  const onApproval = vi.fn();
  const approve = ({ input }) => (input.command === "touch a" ? "allow-once" : "deny");
  const { events } = await rig.run({ approve, onApproval });
  expect(made(rig, "a", "b")).toEqual(["a"]);
  expect(events.filter(({ on, forMs }) => on === "approval" && !forMs)).toHaveLength(2);
  expect(onApproval.mock.calls.map(([{ allowed }]) => allowed)).toEqual([true, false]);
});

test("a turn that runs outside the policy has every call refused", async () => {
  const rig = await policyRig(
    { hooks: { before_tool_call() {} } },
    { script: [runs("touch a"), says("Done"), runs("touch b"), says("Done")] },
  );
  await rig.run();
  await rig.thread.run("Go").result;
  expect(made(rig, "a", "b")).toEqual(["a"]);
});

test("a later turn may bring other hooks, but none that the thread was not opened for", async () => {
  const rig = await policyRig(
    { hooks: { before_tool_call() {} } },
    { script: [runs("touch a"), says("Done")] },
  );
  const { cwd } = rig;
  const hooks = { before_tool_call: () => ({ block: true }) };
  expect((await rig.run({ plan: planPolicy({ cwd, hooks }) })).calls).toMatchObject([
    { status: "blocked" },
  ]);
  const refusal = expect.objectContaining({ kind: "policy" });
  expect(() => rig.begin({ plan: planPolicy({ cwd, hooks, redact: [/key/] }) })).toThrow(refusal);
  const unhooked = await rig.codex.startThread({ cwd });
  expect(() => rig.threadPolicy.beginTurn(unhooked, { emit() {} })).toThrow(refusal);
});

test("a limit takes the shell away, although the list allows it", async () => {
  const rig = await policyRig(
    { nativeTools: { allow: ["exec"] }, limits: { shell: false } },
    { script: [runs("touch a"), says("Done")] },
  );
  expect((await rig.run()).status).toBe("completed");
  expect(made(rig, "a")).toEqual([]);
});

test("under redaction, only the start and the end of a call have to be waited for", async () => {
  const rig = await policyRig({ redact: [/key/] });
  using turn = rig.begin();
  const text = { type: "text", itemId: "1", phase: "answer", delta: "Hello" };
  expect(turn.policy.clean(text)).toBe(text);
  expect(
    turn.policy.clean({ type: "tool", phase: "output", id: "2", delta: "ke" }),
  ).toBeUndefined();
});

test("a blocked call is not reported again when Codex's record is replayed", async () => {
  const rig = await policyRig(
    { hooks: { before_tool_call: () => ({ block: true }) } },
    { script: [runs("touch a"), says("Done")] },
  );
  using turn = rig.begin();
  await rig.thread.run("Go").result;
  const [start, end] = turn.events;
  expect(end).toMatchObject({ id: start.id, status: "blocked" });
  expect(turn.policy.clean({ ...start })).toBeUndefined();
  expect(turn.policy.clean({ ...end, status: "unfinished" })).toBeUndefined();
});

test("a manual compaction is reviewed once, although Codex fires its hook in the next turn", async () => {
  const review_compaction = vi.fn(() => ({ keep: "Release on Friday" }));
  const rig = await policyRig({ hooks: { review_compaction } }, { script: [says("1"), says("2")] });
  rig.model.scriptFor("compaction", compacts("Summary"));
  await rig.run();
  {
    using turn = rig.begin();
    expect((await turn.policy.compact()).status).toBe("compacted");
  }
  await rig.run();
  expect(review_compaction.mock.calls.map(([{ trigger }]) => trigger)).toEqual(["manual"]);
  expect(rig.model.requests.at(-1).messages("developer")).toContain("Release on Friday");
});

test("a prompt hook that fails costs a notice, and the others still add their text", async () => {
  const hooks = [
    { before_prompt_build: () => Promise.reject(new Error("Out of order")) },
    {
      before_prompt_build: ({ prompt, messages }) => ({
        appendContext: prompt + messages[0].content,
      }),
    },
  ];
  const rig = await policyRig({ hooks });
  using turn = rig.begin();
  const recent = async () => [{ role: "user", content: " on" }];
  expect(await turn.policy.promptAdditions(recent)).toEqual([{ appendContext: "Go on" }]);
  expect(turn.events).toEqual([
    { type: "notice", message: expect.stringContaining("Out of order") },
  ]);
});

test("closing waits for the hooks that observe", async () => {
  const endings = [];
  const agent_end = async ({ messages }) => endings.push(await sleep(200, messages));
  const rig = await policyRig({ hooks: { agent_end } }, { script: [says("Done")] });
  await rig.run();
  await rig.engine.close();
  expect(endings).toEqual([
    [
      { role: "user", content: "Go" },
      { role: "assistant", content: "Done" },
    ],
  ]);
});
