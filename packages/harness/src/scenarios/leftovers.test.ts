// What must not pile up: threads, their MCP servers, hooks and waiting messages.
import { connect, deferredTurn } from "@codex-harness/client";
import { processesOf, runs, says } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { harnessRig } from "../../test/rig.ts";
import { LIMITS, TIME } from "../settings/budgets.ts";

const PATIENTLY = { timeout: 20_000, interval: 50 };

/** An MCP server with no tools, in a shell, since twenty of Node would be slow to start. */
const LIGHT_SERVER = String.raw`while read -r line; do case $line in *'"id":'*)
  id=$(echo "$line" | sed -E 's/.*"id":([^,}]+).*/\1/')
  case $line in *server/discover*) answer='"error":{"code":-32601,"message":"no"}';;
  *tools/list*) answer='"result":{"tools":[]}';;
  *) answer='"result":{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"light","version":"0"}}';; esac
  echo "{\"jsonrpc\":\"2.0\",\"id\":$id,$answer}";; esac; done`;

test("twenty idle sessions keep a bounded number of MCP servers, and one that runs a command keeps its own", async () => {
  const light = { command: "sh", args: ["-c", LIGHT_SERVER], required: true };
  const rig = await harnessRig({
    settings: { appServer: { mode: "yolo" } },
    config: { mcp_servers: { light } },
    script: [runs("sleep 300", { yieldMs: 250 })],
  });
  rig.model.otherwise(says("Done"));
  for (let session = 0; session < 20; session++)
    expect((await rig.run("Go", {}, { session: `${session}` })).error).toBeUndefined();
  const count = (text) => processesOf(rig).filter(({ command }) => command.includes(text)).length;
  await expect.poll(() => count("serverInfo"), PATIENTLY).toBe(LIMITS.idleThreads);
  expect(count("sleep 300")).toBe(1);
  await Promise.race([rig.harness.close(), rig.harness.close()]);
  expect(count("serverInfo") + count("app-server")).toBe(0);
});

test("an idle thread is released, so that another Codex can open it", async () => {
  const rig = await harnessRig({ script: [says("Done")] });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { threadId } = await rig.run("Go");
  vi.advanceTimersByTime(TIME.idleThread);
  vi.useRealTimers();
  await using other = await connect();
  expect((await other.resumeThread(threadId)).id).toBe(threadId);
});

test("a policy that never answers takes no process, and nothing of it outlives fifty stopped turns", async () => {
  const rig = await harnessRig({ settings: { appServer: { mode: "yolo" } } });
  rig.model.otherwise(runs("touch marker"));
  let aborted = 0;
  const helpers = () =>
    processesOf(rig).filter(({ command }) =>
      /node|marker/.test(command.replace(/.*(app-server|codex-code-mode-host).*/, "")),
    );
  for (let round = 0; round < 50; round++) {
    const called = Promise.withResolvers();
    const before_tool_call = (_, { signal }) => {
      signal.addEventListener("abort", () => aborted++);
      called.resolve();
      return new Promise(() => {});
    };
    const turn = rig.start("Go", { hooks: { before_tool_call } });
    await called.promise;
    if (round === 49) expect(helpers()).toEqual([]);
    await turn.interrupt();
  }
  expect(aborted).toBe(50);
  const sockets = () =>
    process.getActiveResourcesInfo().filter((name) => name === "TCPSocketWrap").length;
  await expect.poll(sockets, PATIENTLY).toBeLessThan(10);
});

test("messages past those that may wait are refused, in an inbox and in a session's line", async () => {
  const rig = await harnessRig();
  const inbox = rig.harness.inbox({
    mode: "followup",
    run: () => deferredTurn(() => new Promise(() => {})),
  });
  for (let sent = 0; sent <= LIMITS.queuedMessages; sent++) inbox.send("Hi");
  expect(() => inbox.send("One more")).toThrow(expect.objectContaining({ kind: "limit" }));

  using _lock = await rig.sessions.lock("s");
  const waiting = Array.from({ length: LIMITS.queuedMessages }, () => rig.start("Hi"));
  expect((await rig.run("One more")).error.kind).toBe("limit");
  await Promise.all(waiting.map((turn) => turn.interrupt()));
});
