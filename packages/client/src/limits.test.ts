import { calls, FAKE_IDS, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { fakeCodex, never, realCodex, turnThat } from "../test/rig.ts";
import { LIMITS } from "./budgets.ts";
import { requestError } from "./classify.ts";

const MIB = 1024 * 1024;

test("a large message reaches Codex over a WebSocket, and one past the limit is refused unsent", async () => {
  const { codex } = await realCodex({ transport: "websocket" });
  const read = (mib) => codex.request("account/read", { padding: "x".repeat(mib * MIB) });
  const error = await read(61).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: "limit", message: expect.stringContaining("60 MiB") });
  // The kind is given where the error is made. Nothing in its wording would lead to it.
  expect(requestError("account/read", { code: -32600, message: error.message }).kind).toBe(
    "invalid",
  );
  expect(await read(17)).toHaveProperty("account");
});

test("the model is told of a tool result past the limit, and the turn goes on", async () => {
  const { start, model } = await realCodex({
    script: [calls("dump", {}, "host"), says("Too big")],
  });
  const dump = {
    name: "dump",
    description: "Dumps",
    inputSchema: { type: "object" },
    call: () => "x".repeat(33 * MIB),
  };
  expect((await (await start({ tools: [dump] })).run("Go").result).text).toBe("Too big");
  expect(model.requests.at(-1).toolOutputs[0]).toContain("over the limit of 32 MiB");
});

test("requests and turns past those that may wait are refused at once", async () => {
  const { codex } = await fakeCodex({ ...turnThat(() => {}), "model/list": never });
  const thread = await codex.startThread();
  const turns = Array.from({ length: LIMITS.turnsWaiting }, () => thread.run("Go"));
  expect((await thread.run("One more").result).error.kind).toBe("limit");
  await turns[0].steer("Once it has started").catch(() => {});

  const count = LIMITS.requestsInFlight + LIMITS.requestsWaiting;
  const burst = Promise.allSettled(
    Array.from({ length: count }, () => codex.request("model/list")),
  );
  await expect(codex.request("model/list")).rejects.toMatchObject({ kind: "limit" });
  await codex.close();
  await burst;
});

test("a resume never asks for the history", async () => {
  const { codex, sent } = await fakeCodex();
  await codex.resumeThread(FAKE_IDS.threadId);
  expect(sent("thread/resume")).toMatchObject([{ params: { excludeTurns: true } }]);
});
