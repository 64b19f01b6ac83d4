import { existsSync } from "node:fs";
import { join } from "node:path";
import { callsDirectly, MODELS, runs, says } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { harnessRig } from "../../test/rig.ts";

const eventsOf = async (turn) => (await Array.fromAsync(turn.entries())).map(({ event }) => event);

/** Answers each of the turn's prompts by its id, as a viewer would. */
async function answerAll(turn, answer) {
  for await (const { event } of turn.entries())
    if (event.type === "approval" || event.type === "question") turn.answer(event.id, answer);
}

test("an approval waits in the log for an answer by its id, and every reader sees the same log", async () => {
  const rig = await harnessRig({
    script: [runs("touch marker", { escalate: "Why" }), says("Done")],
  });
  const turn = rig.start("Go", { waitForAnswers: true });
  const [live] = await Promise.all([eventsOf(turn), answerAll(turn, "allow-once")]);
  expect(existsSync(join(rig.cwd, "marker"))).toBe(true);
  const prompts = (events) => events.filter(({ type }) => /approval|answered|result/.test(type));
  const [{ id }] = prompts(live);
  expect(prompts(live)).toMatchObject([
    { type: "approval", approval: { kind: "command", command: "touch marker" } },
    { type: "answered", id, answer: "allow-once" },
    { type: "result", status: "completed", text: "Done" },
  ]);
  expect(prompts(await eventsOf(turn))).toEqual(prompts(live));
  expect(turn.answer(id, "deny")).toBe(false);
});

test("an answer by id beats a host that is still thinking, and the logged approval is redacted", async () => {
  const rig = await harnessRig({
    settings: { redact: ["sk-\\d+"] },
    script: [runs("touch sk-123"), says("Done")],
  });
  const approve = vi.fn(() => new Promise(() => {}));
  const hooks = { before_tool_call: () => ({ requireApproval: { title: "Sure?" } }) };
  const turn = rig.start("Go", { approve, hooks });
  const [events] = await Promise.all([eventsOf(turn), answerAll(turn, "deny")]);
  const [approval, signal] = approve.mock.calls[0];
  expect([approval.input.command, signal.aborted]).toEqual(["touch sk-123", true]);
  expect(events.find(({ type }) => type === "approval").approval.input).toEqual({
    command: "touch [redacted]",
  });
  expect(existsSync(join(rig.cwd, "sk-123"))).toBe(false);
});

test("a question is answered by its id, and the answer reaches the model and the transcript", async () => {
  const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
  const questions = [{ id: "colour", header: "Colour", question: "Which colour?", options }];
  const rig = await harnessRig({
    model: MODELS.plain,
    script: [callsDirectly("request_user_input", { questions }), says("Done")],
  });
  await answerAll(rig.start("Go", rig.mirrored({ waitForAnswers: true })), { colour: ["Blue"] });
  expect(rig.last().toolOutputs.at(-1)).toContain("Blue");
  expect(await rig.history()).toContain("tool: Which colour? Blue");
});

test("agent_end hears that a turn failed if its answer does not fit the schema", async () => {
  const rig = await harnessRig({ script: [says('{"count":1}')] });
  const agent_end = vi.fn();
  const output = z.object({ count: z.number().refine((count) => count > 1) });
  const { status, error } = await rig.run("Count", { hooks: { agent_end } }, { output });
  expect(status).toBe("failed");
  expect(agent_end.mock.calls.map(([event]) => event)).toMatchObject([
    { success: false, error: error.message },
  ]);
});
