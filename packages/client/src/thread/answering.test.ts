import { existsSync } from "node:fs";
import { join } from "node:path";
import { runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { never, realCodex } from "../../test/rig.ts";
import { deferredTurn } from "../index.ts";

const APPROVAL = "item/commandExecution/requestApproval";
const TOKEN = "f3Kq9vLm2Xw8Zp4Rt7Yb";

async function askingThread() {
  const { start, cwd } = await realCodex({
    script: [runs(`touch marker # ${TOKEN}`, { escalate: "Why" }), says("Done")],
    client: { env: { DEPLOY_TOKEN: TOKEN } },
  });
  const thread = await start({ sandbox: "workspace-write" });
  return { thread, ran: () => existsSync(join(cwd, "marker")) };
}

async function logOf(turn, onEvent = () => {}) {
  const events = [];
  for await (const { event } of turn.entries()) {
    events.push(event);
    onEvent(event);
  }
  return events;
}

test("with waitForAnswers, an approval is a masked entry that is answered by its id", async () => {
  const { thread, ran } = await askingThread();
  const turn = thread.run("Go", { waitForAnswers: true });
  const events = await logOf(turn, ({ type, id }) => {
    if (type !== "request") return;
    expect(() => turn.answer(id, { decision: "yes" })).toThrow(/must be \{ decision \}/);
    expect(turn.answer(id, { decision: "accept" })).toBe(true);
  });
  expect(events.filter(({ type }) => /request|answered|result/.test(type))).toMatchObject([
    { method: APPROVAL, params: { command: expect.stringContaining("touch marker") } },
    { outcome: "answered", answer: { decision: "accept" } },
    { status: "completed", text: "Done" },
  ]);
  expect(JSON.stringify(events)).not.toContain(TOKEN);
  expect(ran()).toBe(true);
});

test("a handler is one more answerer, and its signal aborts when another was first", async () => {
  const { thread, ran } = await askingThread();
  let losing;
  const handlers = { [APPROVAL]: (_, { signal }) => ((losing = signal), never()) };
  const turn = thread.run("Go", { handlers });
  await logOf(
    turn,
    ({ type, id }) => type === "request" && turn.answer(id, { decision: "decline" }),
  );
  expect([losing.aborted, ran()]).toEqual([true, false]);
});

test("with nobody to wait for, an approval is refused at once, and a follower's log lacks it", async () => {
  const { thread, ran } = await askingThread();
  const turn = thread.run("Go");
  const outer = await logOf(deferredTurn(({ follow }) => follow(turn)));
  expect(await logOf(turn)).toContainEqual(
    expect.objectContaining({ type: "answered", answer: { decision: "decline" } }),
  );
  expect(outer.filter(({ type }) => type === "request" || type === "answered")).toEqual([]);
  expect(ran()).toBe(false);
});

test("a follower's own approvals are masked like the turn that it follows", async () => {
  const { thread } = await askingThread();
  const turn = deferredTurn(({ follow, ask }) => {
    const approve = ({ command }) =>
      void ask({ type: "approval", approval: { command } }, { respond: () => "deny" });
    return follow(thread.run("Go", { handlers: { [APPROVAL]: approve } }));
  });
  const { approval } = (await logOf(turn)).find(({ type }) => type === "approval");
  expect(approval.command).toContain("touch marker");
  expect(approval.command).not.toContain(TOKEN);
});
