// Two clients on one real listening Codex.
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  asks,
  calls,
  callsDirectly,
  callsMcp,
  FAKE_IDS,
  MODELS,
  patches,
  runs,
  says,
  spawns,
  stubMcpServer,
  waits,
} from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import { completed, fakeCodex, OLDEST_CODEX, reach, realCodex, turnThat } from "../../test/rig.ts";
import { findTurn } from "../index.ts";

const APPROVAL = "item/commandExecution/requestApproval";
const ANSWERS = {
  [APPROVAL]: { decision: "accept" },
  "item/fileChange/requestApproval": { decision: "accept" },
  "item/tool/requestUserInput": { answers: { choice: { answers: ["Blue"] } } },
  "mcpServer/elicitation/request": { action: "accept", content: {} },
  "item/tool/call": { success: true, contentItems: [{ type: "inputText", text: "Paid" }] },
};
const PAY = { name: "pay", description: "Pays", inputSchema: { type: "object" } };
const PATIENTLY = { timeout: 20_000, interval: 10 };

/**
 * The owner's handlers answer only after the bystander has had a round trip to the server, so any
 * answer of the bystander's would have won. It has handlers for everything, at both levels.
 */
async function twoClients(options) {
  const rig = await realCodex({ transport: "websocket", ...options });
  const answeredByBystander = [];
  const intrudes = vi.fn();
  const nosy = Object.fromEntries(Object.keys(ANSWERS).map((method) => [method, intrudes]));
  const bystander = await rig.reconnect({
    handlers: nosy,
    tap: ({ direction, method, message }) =>
      direction === "sent" && !method && answeredByBystander.push(message),
  });
  const asked = [];
  const handlers = Object.fromEntries(
    Object.entries(ANSWERS).map(([method, answer]) => [
      method,
      async () => (asked.push(method), await bystander.request("thread/loaded/list"), answer),
    ]),
  );
  // The bystander runs the thread's first turn, and keeps the thread open.
  rig.model.whenever((request) => request.messages("user").at(-1) === "First", says("Hello"));
  const held = await bystander.startThread({
    cwd: rig.cwd,
    tools: [{ ...PAY, call: intrudes }],
    handlers: nosy,
  });
  await held.run("First").result;
  return {
    ...rig,
    bystander,
    held,
    asked,
    handlers,
    thread: await rig.codex.resumeThread(held.id, { handlers }),
    expectNoIntrusion: () => expect([intrudes.mock.calls, answeredByBystander]).toEqual([[], []]),
    terminals: async () =>
      (await rig.codex.request("thread/backgroundTerminals/list", { threadId: held.id })).data,
  };
}

test("an idle holder and a watcher answer no kind of request", async () => {
  const elicitation = { message: "Sure?", requestedSchema: { type: "object", properties: {} } };
  const rig = await twoClients({
    config: {
      features: { default_mode_request_user_input: true },
      mcp_servers: { stub: stubMcpServer() },
    },
    script: [
      calls("pay", {}, "host"),
      runs("touch marker", { escalate: "Why" }),
      patches("*** Add File: patched\n+yes"),
      asks("Which?", ["Red", "Blue"]),
      callsMcp("stub", "elicit", elicitation),
      says("Done"),
    ],
  });
  await (await rig.reconnect()).resumeThread(rig.thread.id);
  expect((await rig.thread.run("Go").result).text).toBe("Done");
  expect(rig.asked.toSorted()).toEqual(Object.keys(ANSWERS).toSorted());
  const outputs = rig.model.requests.at(-1).toolOutputs.join();
  expect(outputs).toMatch(/Paid.*Blue.*accept/s);
  expect(["marker", "patched"].filter((name) => existsSync(join(rig.cwd, name)))).toHaveLength(2);
  rig.expectNoIntrusion();
});

test("a raw turn/start makes the turn ours, unless it only steers another client's", async () => {
  const speak = Promise.withResolvers();
  const rig = await twoClients();
  rig.model.whenever(
    ({ toolOutputs }) => toolOutputs.length === 0,
    [waits(speak.promise), calls("pay", {}, "host")],
  );
  // With a steer waiting, Codex returns to the model before the script has ended.
  rig.model.whenever(
    ({ toolOutputs }) => toolOutputs.at(-1).startsWith("Script running"),
    callsDirectly("wait", { cell_id: "1" }),
  );
  rig.model.otherwise(says("Done"));
  const params = { threadId: rig.thread.id, input: [{ type: "text", text: "Go" }] };
  await Promise.all([rig.model.nextRequest(), rig.codex.request("turn/start", params)]);
  await expect.poll(() => rig.held.busy).toBe(true);
  await rig.bystander.request("turn/start", params);
  speak.resolve();
  await rig.held.untilIdle();
  expect(rig.model.requests.at(-1).toolOutputs.at(-1)).toBe("Paid");
  rig.expectNoIntrusion();
});

test("of two clients that start at once, the one whose message came second stays silent", async () => {
  const approve = vi.fn();
  const item = { type: "userMessage", id: "u", clientId: "theirs", content: [] };
  const { codex, fake } = await fakeCodex(
    turnThat((peer) => {
      peer.notify("item/started", { ...FAKE_IDS, item });
      void peer.request(APPROVAL, FAKE_IDS);
      peer.notify("turn/completed", completed());
    }),
    { transport: "websocket", handlers: { [APPROVAL]: approve } },
  );
  await (await codex.startThread()).run("Go").result;
  await codex.request("account/read");
  expect([approve.mock.calls, fake.received.filter(({ method }) => !method)]).toEqual([[], []]);
});

test("a question from an MCP server that we call outside any turn is ours", async () => {
  const rig = await twoClients({ config: { mcp_servers: { stub: stubMcpServer() } } });
  const { content } = await rig.codex.request("mcpServer/tool/call", {
    threadId: rig.thread.id,
    server: "stub",
    tool: "elicit",
    arguments: { message: "Sure?", requestedSchema: { type: "object", properties: {} } },
  });
  expect(content[0].text).toContain("accept");
  rig.expectNoIntrusion();
});

describe.each([
  ["the code-mode model", {}],
  ["the plain model", { model: MODELS.plain }],
  ["Codex 0.154.0", { model: MODELS.plain, command: OLDEST_CODEX }],
])("on %s", (_, options) => {
  test("a sub-agent that outlives its turn stays its client's, whatever another does", async () => {
    const release = Promise.withResolvers();
    const rig = await twoClients({
      ...options,
      script: [spawns("Help"), says("Parent"), says("Mine")],
    });
    rig.model.scriptFor(
      "subAgent",
      [waits(release.promise), runs("touch marker", { escalate: "Why" })],
      says("Child"),
    );
    await rig.thread.run("Go").result;
    expect((await rig.held.run("Mine", { waitForSubAgents: true }).result).text).toBe("Mine");
    await rig.held.close();
    release.resolve();
    await expect.poll(() => existsSync(join(rig.cwd, "marker")), PATIENTLY).toBe(true);
    rig.expectNoIntrusion();
  });
});

test("Stop spares the commands that another client's turn left running", async () => {
  const rig = await twoClients({
    script: [
      runs("sleep 304", { yieldMs: 250 }),
      says("Serving"),
      runs("sleep 305"),
      runs("sleep 306"),
    ],
  });
  await rig.thread.run("Start the server").result;
  const latecomer = await (await rig.reconnect()).resumeThread(rig.thread.id);
  for (const thread of [latecomer, rig.held]) {
    const turn = thread.run("Go");
    await reach(turn, ({ type }) => type === "tool");
    await turn.interrupt();
    expect(await rig.terminals()).toMatchObject([{ command: "sleep 304" }]);
  }
});

test("findTurn leaves alone a running turn that is not the one asked for", async () => {
  const speak = Promise.withResolvers();
  const rig = await twoClients({
    script: [says("One"), [waits(speak.promise), calls("pay", {}, "host")], says("Two")],
  });
  const threadId = rig.thread.id;
  const { turnId } = await rig.thread.run("One", { clientMessageId: "earlier" }).result;
  const turn = rig.thread.run("Two");
  await rig.model.nextRequest();
  const find = (clientMessageId) => findTurn(rig.bystander, { threadId, clientMessageId });
  expect(await find("earlier")).toMatchObject({ id: turnId });
  expect(await find("never sent")).toBeUndefined();
  speak.resolve();
  expect(await turn.result).toMatchObject({ status: "completed", text: "Two" });
  rig.expectNoIntrusion();
});

test.each(["findTurn", "takeOver"])(
  "%s answers the call that a dead client left open",
  async (way) => {
    const rig = await realCodex({
      transport: "websocket",
      script: [calls("pay", {}, "host"), says("Done")],
    });
    const called = Promise.withResolvers();
    const thread = await rig.start({
      tools: [{ ...PAY, call: () => new Promise(called.resolve) }],
    });
    thread.run("Go", { clientMessageId: "lost" });
    await called.promise;
    await rig.codex.close();
    const next = await rig.reconnect();
    if (way === "findTurn") {
      await findTurn(next, { threadId: thread.id, clientMessageId: "lost", onWait() {} });
    } else {
      const resumed = await next.resumeThread(thread.id, {
        tools: [{ ...PAY, call: () => "Paid" }],
      });
      await resumed.takeOver();
      await resumed.untilIdle();
    }
    expect(rig.model.requests.at(-1).toolOutputs.join()).toMatch(
      way === "findTurn" ? /may or may not have run/ : /Paid/,
    );
  },
);
