import { processesOf, runs, scratchCodex, waits } from "@codex-harness/testkit";
import { expect, onTestFinished, test } from "vitest";
import { untilTestEnds } from "../../test/rig.ts";
import { findCodex } from "../find-codex.ts";
import { stdioTransport } from "./stdio.ts";

test("for macOS, a crashed server's commands are ended although their environment does not mark them", async () => {
  const command = "env -u CODEX_HARNESS_SERVER nohup sleep 303 & sleep 304";
  const scratch = untilTestEnds(
    await scratchCodex({ script: [runs(command, { yieldMs: 500 }), runs("sleep 305"), waits()] }),
  );
  onTestFinished(() => processesOf(scratch).forEach(({ pid }) => process.kill(pid, "SIGKILL")));
  const commands = () => processesOf(scratch).map((each) => each.command);
  const launch = {
    command: findCodex(),
    args: ["app-server"],
    env: { ...process.env, ...scratch.env },
  };
  const send = (id, method, params) => transport.send(JSON.stringify({ id, method, params }));
  const calls = [];
  const open = await stdioTransport(launch, { mask: (text) => text }, "darwin");
  const transport = open({
    closed() {},
    frame(text) {
      const { id, result, params } = JSON.parse(text);
      const thread = { cwd: scratch.cwd, sandbox: "danger-full-access", ephemeral: true };
      const input = [{ type: "text", text: "Go" }];
      if (id === 1) send(2, "thread/start", thread);
      if (id === 2) send(3, "turn/start", { threadId: result.thread.id, input });
      if (params?.item?.type === "commandExecution") calls.push(params.item.id);
    },
  });
  onTestFinished(() => transport.close());
  send(1, "initialize", { clientInfo: { name: "test", version: "0" } });
  await expect.poll(() => calls.length, { timeout: 20_000 }).toBe(2);
  await expect.poll(commands, { timeout: 20_000 }).toContain("sleep 303");
  await expect.poll(commands, { timeout: 20_000 }).toContain("sleep 305");

  process.kill(processesOf(scratch).find(({ parent }) => parent === process.pid).pid, "SIGKILL");
  await transport.close();
  await expect.poll(commands).toEqual([]);
});
