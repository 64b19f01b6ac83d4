// `test/format-1` is a state folder that the first release wrote, after one turn with an image, a
// host tool and a command. Codex's own files of that turn are gone.
// `test/cut-off-turn` is another, whose host was killed during a tool call. Its README says how.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { calls, MODELS, says } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { harnessRig, hostTool, picture } from "../../test/rig.ts";

test("a session of format 1 keeps its history and its search, and goes on", async () => {
  const rig = await harnessRig({
    script: [says("Two"), calls("ticket", {}, "openclaw"), says("Three")],
    fixtures: { state: "format-1" },
  });
  const stored = [
    "user: Look up ticket 7",
    "tool: ticket 7 is open",
    "tool: first-command\n",
    "assistant: Ticket 7 is open.",
  ];
  expect(await rig.history()).toEqual(stored);
  expect(rig.transcripts.search("first command")).toMatchObject([{ session: "s", role: "tool" }]);
  expect(await rig.harness.binding("s")).toMatchObject({ cwd: "/project" });

  const host = rig.mirrored({ tools: [hostTool("ticket")] });
  expect(await rig.run(["And this?", picture(1)], host)).toMatchObject({
    text: "Two",
    notices: [expect.stringContaining("attachments of which there is no copy")],
  });
  expect(rig.last().body.input.filter(({ type }) => type === "function_call")).toMatchObject([
    { namespace: "openclaw", name: "ticket", arguments: '{"id":7}' },
    { name: "exec_command", arguments: expect.stringContaining("echo first-command") },
  ]);

  await rig.harness.detach({ session: "s" });
  await rig.run("Again", host);
  // The harness's own namespace is `host`, and the session keeps the one that it was started with.
  expect(rig.last().toolOutputs.at(-1)).toBe("ticket ran");
  expect(rig.count("in the openclaw namespace")).toBe(1);
  expect(rig.last().images).toHaveLength(1);
  expect((await rig.history()).slice(0, stored.length)).toEqual(stored);
});

const CUT_OFF_THREAD = "01a2e1a9-416c-7e01-bbb1-5065f6c62a0c";

test.for([
  ["still has", { state: "cut-off-turn/state", "codex-home": "cut-off-turn/codex-home" }],
  ["has lost", { state: "cut-off-turn/state" }],
])(
  "a turn that the first release left cut off is reported once and not run again, if Codex %s the thread",
  async ([, fixtures]) => {
    const rig = await harnessRig({
      model: MODELS.plain,
      script: [says("I cannot tell."), says("Goodbye.")],
      fixtures,
    });
    const stored = [
      "user: Look up invoice 7",
      "tool: Invoice 7 is unpaid",
      "assistant: Invoice 7 is unpaid.",
      "user: Pay it",
    ];
    expect(await rig.history()).toEqual(stored);
    expect(rig.transcripts.search("look up")).toMatchObject([{ session: "s", role: "user" }]);
    expect(await rig.harness.binding("s")).toMatchObject({ threadId: CUT_OFF_THREAD });
    expect(JSON.stringify(await rig.harness.trace("s"))).toMatch(/Look up invoice 7.*Pay it/);

    const execute = vi.fn();
    const host = rig.mirrored({ tools: [hostTool("invoice"), hostTool("pay", { execute })] });
    const next = await rig.run("Was it paid?", host);
    expect(next).toMatchObject({ status: "completed", text: "I cannot tell." });
    expect(next.notices).toContainEqual(
      expect.stringMatching(/^The previous turn was cut off\. It had started pay/),
    );
    expect(next.threadId === CUT_OFF_THREAD).toBe("codex-home" in fixtures);
    expect([rig.count("Look up invoice 7"), rig.count("Pay it")]).toEqual([1, 1]);

    expect(await rig.run("Thanks", host)).toMatchObject({ text: "Goodbye.", notices: [] });
    expect(execute).not.toHaveBeenCalled();
    expect(rig.model.requests).toHaveLength(2);
    expect((await rig.history()).slice(0, stored.length)).toEqual(stored);
    expect(readdirSync(join(rig.root, "state/in-flight"))).toEqual([]);
  },
);
