// The CLI in a real pseudo-terminal.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { asks, patches, runs, says } from "@codex-harness/testkit";
import { spawn } from "@lydell/node-pty";
import { expect, onTestFinished, test } from "vitest";
import { cliRig, MAIN } from "../test/rig.ts";

const ALLOW = "Allow? [y]es";

function inTerminal({ cwd, env }, args) {
  const terminal = spawn(process.execPath, [MAIN, "run", "Go", ...args], {
    cwd,
    env: { ...env, NO_COLOR: "1", CODEX_HARNESS_SANDBOX: "read-only" },
    cols: 200,
  });
  onTestFinished(() => terminal.kill());
  let [screen, read] = ["", 0];
  terminal.onData((text) => (screen += text));
  return {
    type: (keys) => terminal.write(keys),
    exitCode: new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode))),
    /** Waits for `text`, and returns all that was shown since the last wait. */
    async upTo(text) {
      await expect.poll(() => screen.slice(read), { timeout: 30_000 }).toContain(text);
      return screen.slice(read, (read = screen.indexOf(text, read) + text.length));
    },
  };
}

const escalates = (command) => runs(command, { escalate: "It must" });

test("approvals and a question are put at the terminal, one at a time", async () => {
  const rig = await cliRig({
    script: [
      [escalates("touch a"), escalates("touch b")],
      patches("*** Add File: c\n+hello"),
      runs("echo deploy"),
      runs("echo deploy"),
      asks("Which colour?", ["Red", "Blue"]),
      says("Done"),
    ],
  });
  const policy =
    'export default { hooks: { before_tool_call: ({ params }) => params.command?.includes("deploy") ? { requireApproval: { title: "Deploy?" } } : undefined } }';
  const { type, upTo, exitCode } = inTerminal(rig, ["--plugin", rig.file("policy.mjs", policy)]);
  // Typed before any prompt, so it must approve nothing.
  type("y\r");
  const first = /sandbox\.\s+\$ touch (\w)/.exec(await upTo(ALLOW))[1];
  type("\r");
  await upTo("Run this command?");
  await upTo(ALLOW);
  type("y\r");
  await upTo("Apply this patch?");
  expect(await upTo(ALLOW)).toContain("+hello");
  type("yes\r");
  await upTo("Deploy?");
  await upTo(ALLOW);
  type("a\r");
  expect(await upTo("your own answer")).not.toContain("Deploy?");
  type("2\r");
  expect(await exitCode).toBe(0);
  expect(["a", "b", "c"].filter((name) => !existsSync(join(rig.cwd, name)))).toEqual([first]);
  expect(rig.last().toolOutputs.slice(-3)).toEqual(
    ["deploy", "deploy", "Blue"].map((text) => expect.stringContaining(text)),
  );
});

test("nothing else is printed while a prompt is open", async () => {
  const rig = await cliRig({
    script: [[escalates("touch a"), runs("sleep 0.5; echo other")], says("Done")],
  });
  const policy = `export default { hooks: { after_tool_call() { process.stderr.write("[observed]"); } } }`;
  const { type, upTo } = inTerminal(rig, ["--plugin", rig.file("policy.mjs", policy)]);
  await upTo(ALLOW);
  expect(await upTo("[observed]")).not.toContain("other");
  type("\r");
  await upTo("other");
});

test.each([
  ["Ctrl-C", "\u0003", 130],
  ["Ctrl-D", "\u0004", 0],
])("%s at a prompt approves nothing", async (_, key, code) => {
  const rig = await cliRig({ script: [escalates("touch a"), says("Done")] });
  const { type, upTo, exitCode } = inTerminal(rig, []);
  await upTo(ALLOW);
  type(key);
  expect([await exitCode, existsSync(join(rig.cwd, "a"))]).toEqual([code, false]);
});
