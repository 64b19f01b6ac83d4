// The CLI in a real pseudo-terminal.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asks, patches, executes, runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig } from "../test/rig.ts";
import { inTerminal } from "../test/terminal.ts";

const ALLOW = "Allow? [y]es";

function running(rig, args) {
  const { type, raw, exitCode } = inTerminal(rig, ["run", "Go", ...args], { columns: 200 });
  let read = 0;
  /** Waits for `text`, and returns all that was written since the last wait. */
  async function upTo(text) {
    await expect.poll(() => raw().slice(read), { timeout: 30_000 }).toContain(text);
    return raw().slice(read, (read = raw().indexOf(text, read) + text.length));
  }
  return { type, upTo, exitCode };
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
  const { type, upTo, exitCode } = running(rig, ["--plugin", rig.file("policy.mjs", policy)]);
  // Typed before any prompt, so it must approve nothing.
  type("y\r");
  const first = /sandbox\.\s+│ \$ touch (\w)/.exec(await upTo(ALLOW))[1];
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
  expect(await exitCode()).toBe(0);
  expect(["a", "b", "c"].filter((name) => !existsSync(join(rig.cwd, name)))).toEqual([first]);
  expect(rig.last().toolOutputs.slice(-3)).toEqual(
    ["deploy", "deploy", "Blue"].map((text) => expect.stringContaining(text)),
  );
  const { spans } = JSON.parse((await rig.cli(["trace", "--json"])).stdout);
  expect(spans).toContainEqual(
    expect.objectContaining({ kind: "approval", label: "A policy asks" }),
  );
});

test("nothing else is printed while a prompt is open", async () => {
  const sideBySide = executes(`await Promise.allSettled([
    tools.exec_command({ cmd: "touch a", sandbox_permissions: "require_escalated", justification: "It must" }),
    tools.exec_command({ cmd: "until [ -e asked ]; do sleep 0.05; done; echo ot''her", login: false }),
  ])`);
  const rig = await cliRig({ script: [sideBySide, says("Done")] });
  const policy = `export default { hooks: { after_tool_call() { process.stderr.write("[observed]"); } } }`;
  const { type, upTo } = running(rig, ["--plugin", rig.file("policy.mjs", policy)]);
  await upTo(ALLOW);
  writeFileSync(join(rig.cwd, "asked"), "");
  expect(await upTo("[observed]")).not.toContain("other");
  type("\r");
  await upTo("other");
});

test.each([
  ["Ctrl-C", "\u0003", 130],
  ["Ctrl-D", "\u0004", 0],
])("%s at a prompt approves nothing", async (_, key, code) => {
  const rig = await cliRig({ script: [escalates("touch a"), says("Done")] });
  const { type, upTo, exitCode } = running(rig, []);
  await upTo(ALLOW);
  type(key);
  expect([await exitCode(), existsSync(join(rig.cwd, "a"))]).toEqual([code, false]);
});
