// However either side ends, nothing that was started for it is left.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs, { existsSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  processesOf,
  runs,
  says,
  scratchCodex,
  stubMcpServer,
  waits,
} from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { realCodex } from "../../test/rig.ts";

const LONG_POLL = { timeout: 20_000, interval: 20 };
const FULL_ACCESS = { sandbox: "danger-full-access", approvalPolicy: "never" };

/** A turn that leaves a command running, with a child in the background, beside an MCP server that outlives its stdin. */
function busy(command = "sleep 300 & sleep 301") {
  const stub = stubMcpServer();
  const args = ["-e", `${stub.args[1]}; setInterval(() => {}, 1000)`];
  return {
    config: { mcp_servers: { stub: { ...stub, args } } },
    script: [runs(command, { yieldMs: 250 }), says("Started")],
  };
}
const commandsOf = (rig) => processesOf(rig).map(({ command }) => command);

test.each(["close", "SIGTERM", "SIGKILL"])(
  "after %s of the server, no command or MCP server is left",
  async (how) => {
    const rig = await realCodex(busy());
    await (await rig.start(FULL_ACCESS)).run("Go").result;
    await expect
      .poll(() => commandsOf(rig), LONG_POLL)
      .toEqual(expect.arrayContaining(["sleep 300", expect.stringContaining("setInterval")]));
    if (how !== "close") {
      process.kill(processesOf(rig).find(({ parent }) => parent === process.pid).pid, how);
      await once(rig.codex.signal, "abort");
    }
    await rig.codex.close();
    await expect.poll(() => commandsOf(rig)).toEqual([]);
  },
);

test.each([
  ["close", "WAIT; touch notified"],
  ["close", "sh -c 'WAIT; touch notified' &"],
  ["SIGKILL", "timeout 60 sh -c 'WAIT' | cat; touch notified"],
])("after %s of the server, the notify program `%s` finishes", async (how, script) => {
  const waiting = "touch started; until [ -e closed ]; do sleep 0.05; done";
  const rig = await realCodex({
    config: { notify: ["sh", "-c", `cd; ${script.replace("WAIT", waiting)}`] },
    script: [says("Done")],
  });
  onTestFinished(() => processesOf(rig).forEach(({ pid }) => process.kill(pid, "SIGKILL")));
  const has = (name) => existsSync(join(rig.root, name));
  await (await rig.start()).run("Go").result;
  await expect.poll(() => has("started"), LONG_POLL).toBe(true);
  if (how !== "close") {
    process.kill(processesOf(rig).find(({ parent }) => parent === process.pid).pid, how);
    await once(rig.codex.signal, "abort");
  }
  await rig.codex.close();
  expect(has("notified")).toBe(false);
  writeFileSync(join(rig.root, "closed"), "");
  await expect.poll(() => has("notified"), LONG_POLL).toBe(true);
  await expect.poll(() => commandsOf(rig), LONG_POLL).toEqual([]);
});

test("Stop ends a command however early it comes, and spares what an earlier turn detached", async () => {
  const forker =
    "setsid sh -c 'while :; do sleep 0.1 & wait $! || touch harmed; done' >/dev/null 2>&1 & sleep 0.2";
  const rig = await realCodex({ script: [runs(forker), says("Detached")] });
  onTestFinished(() =>
    processesOf(rig).forEach(({ pid, command }) => command.startsWith("sh ") && process.kill(pid)),
  );
  const thread = await rig.start(FULL_ACCESS);
  await thread.run("Detach").result;
  rig.model.otherwise(runs("sleep 300 & wait"));
  for (let round = 0; round < 12; round++) {
    const turn = thread.run("Go", { sandbox: "workspace-write" });
    // Codex loses hold of a command that is stopped while its sandbox is being set up.
    while (!commandsOf(rig).some((command) => command.includes("sleep 300"))) await sleep(1);
    await sleep(round * 2);
    await turn.interrupt();
    await expect
      .poll(() => commandsOf(rig).join(), { timeout: 5_000, interval: 5 })
      .not.toContain("sleep 300");
  }
  expect(commandsOf(rig).join()).toContain("while :");
  expect(existsSync(join(rig.cwd, "harmed"))).toBe(false);
});

test("Stop and closing read /proc without blocking the event loop", async () => {
  const rig = await realCodex({ script: [runs("sleep 300", { yieldMs: 250 }), waits()] });
  const turn = (await rig.start(FULL_ACCESS)).run("Go");
  await expect.poll(() => commandsOf(rig), LONG_POLL).toContain("sleep 300");
  const spies = ["readFile", "readFileSync", "readdirSync", "readlinkSync"].map((name) =>
    vi.spyOn(fs, name),
  );
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  });
  await turn.interrupt();
  await rig.codex.close();
  const [withCallback, ...blocking] = spies.map(({ mock }) =>
    mock.calls.map(([path]) => String(path)).filter((path) => path.startsWith("/proc")),
  );
  expect(blocking.flat()).toEqual([]);
  expect(withCallback).toContain(`/proc/${process.pid}/environ`);
});

test("a process that was detached on purpose outlives a crash", async () => {
  const rig = await realCodex(busy("setsid sleep 302 & sleep 300"));
  onTestFinished(() => processesOf(rig).forEach(({ pid }) => process.kill(pid, "SIGKILL")));
  await (await rig.start(FULL_ACCESS)).run("Go").result;
  await expect.poll(() => commandsOf(rig), LONG_POLL).toContain("sleep 302");
  process.kill(processesOf(rig).find(({ parent }) => parent === process.pid).pid, "SIGKILL");
  await rig.codex.close();
  expect(commandsOf(rig)).toEqual(["sleep 302"]);
});

test.concurrent.for(["SIGTERM", "SIGKILL"])(
  "after %s of the host, nothing is left",
  async (signal, { expect }) => {
    await using scratch = await scratchCodex(busy());
    const program = `
    const { connect } = await import(${JSON.stringify(new URL("../index.ts", import.meta.url))});
    const thread = await (await connect()).startThread(${JSON.stringify(FULL_ACCESS)});
    console.log((await thread.run("Go").result).text);`;
    const host = spawn(process.execPath, ["--input-type=module", "-e", program], {
      cwd: scratch.cwd,
      env: { ...process.env, ...scratch.env },
    });
    await once(host.stdout, "data");
    await expect.poll(() => commandsOf(scratch), LONG_POLL).toContain("sleep 300");
    host.kill(signal);
    await expect.poll(() => commandsOf(scratch), LONG_POLL).toEqual([]);
  },
);
