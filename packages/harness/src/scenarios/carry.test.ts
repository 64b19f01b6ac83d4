// What a new thread is given, and that the strict stand-in accepts it.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  asks,
  calls,
  callsDirectly,
  callsMcp,
  compacts,
  MODELS,
  patches,
  rejects,
  runs,
  says,
  stubMcpServer,
  thinks,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { harnessRig, hostTool, picture } from "../../test/rig.ts";

const detach = (rig) => rig.harness.detach({ session: "s" });

async function deleteRollouts(rig) {
  await rig.restart();
  rmSync(join(rig.home, "sessions"), { recursive: true });
}

const callsIn = (rig) =>
  rig
    .last()
    .body.input.filter(({ type }) => type === "function_call")
    .map(({ namespace, name, arguments: json }) => [namespace, name, JSON.parse(json)]);

describe.each(Object.values(MODELS))("on %s", (model) => {
  test.each([
    ["the mirror, with Codex's files gone", deleteRollouts, true, "no longer has"],
    ["Codex's record, with no mirror", detach, false, "detached"],
  ])("a move from %s is whole and accepted", async (_, move, isMirrored, cause) => {
    const rig = await harnessRig({
      model,
      settings: { codexDynamicToolsLoading: "direct" },
      config: { mcp_servers: { stub: stubMcpServer() } },
      script: [
        [thinks("Hm"), runs("echo heron; exit 3")],
        calls("ticket", { id: 7 }, "host"),
        patches("*** Add File: notes.md\n+grey wings"),
        callsMcp("stub", "echo", { text: "egret" }),
        runs("touch /refused", { escalate: "May I?" }),
      ],
    });
    rig.model.otherwise(says("Done"));
    const tools = [hostTool("ticket")];
    const host = isMirrored ? rig.mirrored({ tools }) : { tools };
    const [first, second] = [picture(1), picture(2)];
    const path = join(rig.root, "photo.png");
    writeFileSync(path, second.data, "base64");
    await rig.run(["Look", first, { type: "localImage", path }], host);
    const { images } = rig.last();
    if (isMirrored) rmSync(path);
    await move(rig);

    expect(await rig.run("Again", host)).toMatchObject({
      text: "Done",
      notices: [expect.stringMatching(`${cause}.*Left behind: the model's reasoning`)],
    });
    expect([images.length, rig.last().images]).toEqual([2, images]);
    expect(callsIn(rig)).toMatchObject([
      [undefined, "exec_command", { cmd: "echo heron; exit 3" }],
      ["host", "ticket", { id: 7 }],
      ["earlier_tools", "apply_patch", { edits: [{ diff: "grey wings\n" }] }],
      ["mcp__stub", "echo", { text: "egret" }],
      [undefined, "exec_command", { cmd: "touch /refused" }],
    ]);
    expect(rig.last().toolOutputs).toEqual([
      expect.stringMatching(/Exit code 3.*heron/s),
      "ticket ran",
      "",
      "egret",
      expect.stringContaining("refused approval, and did not run"),
    ]);
    expect((await rig.run("And again", host)).notices).toEqual([]);
    expect([rig.model.refused, rig.count("ticket ran")]).toEqual([[], 1]);
  });
});

test.each([
  ["the mirror", deleteRollouts, (rig, host) => rig.mirrored(host)],
  ["Codex's record", detach, (_, host) => host],
])("the image in a tool's result is carried from %s", async (_, move, hostOf) => {
  const script = [callsDirectly("camera", {}, "host_direct"), says("Seen"), says("Still")];
  const rig = await harnessRig({ script });
  const execute = () => ({ content: [{ type: "text", text: "Taken" }, picture(1)] });
  const host = hostOf(rig, {
    tools: [hostTool("camera", { execute, catalogMode: "direct-only" })],
  });
  const { events } = await rig.run("Take one", host);
  expect(JSON.stringify(events)).not.toContain("base64");
  const { images } = rig.last();
  await move(rig);
  await rig.run("Again", host);
  expect([images.length, rig.last().images, rig.last().toolOutputs]).toEqual([
    1,
    images,
    ["Taken"],
  ]);
});

test("a result that a record hook rewrites loses its image too", async () => {
  const script = [callsDirectly("camera", {}, "host_direct"), says("Seen"), says("Gone")];
  const rig = await harnessRig({ script });
  const execute = () => ({ content: [picture(1)] });
  const host = rig.mirrored({
    tools: [hostTool("camera", { execute, catalogMode: "direct-only" })],
    hooks: {
      tool_result_persist: ({ message }) => ({ message: { ...message, content: "Private" } }),
    },
  });
  await rig.run("Take one", host);
  await detach(rig);
  await rig.run("Again", host);
  expect([rig.last().images, rig.last().toolOutputs]).toEqual([
    [],
    [expect.stringMatching(/^Private/)],
  ]);
});

test("a blocked call is carried as blocked, and a redacted value stays redacted", async () => {
  const rig = await harnessRig({
    settings: { redact: ["sk-\\d+"] },
    script: [runs("rm -r docs"), calls("login", { key: "sk-123", user: "ada" }, "host")],
  });
  rig.model.otherwise(says("Done"));
  const before_tool_call = ({ toolName }) => ({ block: toolName === "exec", blockReason: "No." });
  const host = rig.mirrored({ tools: [hostTool("login")], hooks: { before_tool_call } });
  await rig.run("Go", host);
  await detach(rig);
  await rig.run("Again", host);
  expect(rig.last().toolOutputs[0]).toMatch(/policy blocked this call, and it did not run.*No\./s);
  expect(callsIn(rig)[1][2]).toEqual({ key: "[redacted]", user: "ada" });
});

test.each([
  ["plain", {}],
  ["encrypted", { accounts: [{ id: "me" }], login: "me" }],
])(
  "the latest compaction's %s summary is carried, in place of most of what it covers",
  async (_, options) => {
    const rig = await harnessRig(options);
    rig.model.otherwise(says("Noted"));
    rig.model.scriptFor("compaction", compacts("First summary"), compacts("Latest summary"));
    for (const prompt of [`Oldest ${"x".repeat(100_000)}`, "Between"]) {
      await rig.run(prompt, rig.mirrored());
      await rig.harness.compact({ session: "s" }, rig.mirrored());
    }
    await rig.run("Newest", rig.mirrored());
    await deleteRollouts(rig);
    const { notices } = await rig.run("Again", rig.mirrored());
    expect(notices).toEqual([
      expect.stringContaining("which the last compaction's summary covers"),
    ]);
    expect(
      ["Oldest", "First summary", "Between", "Latest summary", "Newest"].map(rig.count),
    ).toEqual([0, 0, 1, 1, 1]);
    expect(rig.model.refused).toEqual([]);
  },
);

test("only a context engine's projection leaves argument values out", async () => {
  const rig = await harnessRig({ script: [says("One"), says("Two")] });
  await rig.run("Hi");
  const tool = { name: "ticket", callId: "1", input: { id: 7 }, status: "completed" };
  const records = [{ id: "1", role: "tool", text: "A bug", time: 0, tool }];
  const contextEngine = { assemble: () => ({ projection: { epoch: "2", records } }) };
  const { notices } = await rig.run("Go", { contextEngine, tools: [hostTool("ticket")] });
  expect(notices).toEqual([expect.stringContaining("its context engine asked for one")]);
  expect(callsIn(rig)).toEqual([["host", "ticket", { id: "<number>" }]]);
});

test("a host's events hold neither an attachment's bytes nor an encrypted summary", async () => {
  const rig = await harnessRig({ accounts: [{ id: "me" }], login: "me", script: [says("Hi")] });
  rig.model.scriptFor("compaction", compacts("The summary"));
  const { events } = await rig.run(["Look", picture(1)], rig.mirrored());
  await rig.harness.compact(
    { session: "s", onEvent: (event) => events.push(event) },
    rig.mirrored(),
  );
  expect(events).toContainEqual(expect.objectContaining({ type: "input", attachments: 1 }));
  expect(JSON.stringify(events)).not.toMatch(/base64|The summary/);
});

test("what a record hook took out of a message or a summary does not come back", async () => {
  const rig = await harnessRig({ accounts: [{ id: "me" }], login: "me" });
  rig.model.otherwise(says("Noted"));
  rig.model.scriptFor("compaction", compacts("The key is hunter2"));
  const before_message_write = ({ message }) => ({ message: { ...message, content: "[private]" } });
  const host = rig.mirrored({ hooks: { before_message_write } });
  await rig.run(["My passport", picture(1)], host);
  await rig.harness.compact({ session: "s" }, host);
  await detach(rig);
  await rig.run("Go", host);
  expect([rig.last().images, rig.count("hunter2")]).toEqual([[], 0]);
});

test("the user's answer to a question is carried", async () => {
  const rig = await harnessRig({
    script: [asks("Which?", ["Red", "Blue"]), says("OK"), says("Red")],
  });
  const host = rig.mirrored({ ask: ([{ id }]) => ({ [id]: ["Vermilion"] }) });
  await rig.run("Paint", host);
  await detach(rig);
  await rig.run("Go", host);
  expect(rig.last().toolOutputs).toEqual(["Which? Vermilion"]);
});

test("a cure within an engine's epoch adds the turns that its records lack, once", async () => {
  const rig = await harnessRig();
  rig.model.otherwise(says("Done"));
  const records = [{ id: "1", role: "user", text: "Engine's digest", time: 0 }];
  const contextEngine = { assemble: () => ({ projection: { epoch: "1", records } }) };
  const host = rig.mirrored({ contextEngine });
  await rig.run("The word is heron", host);
  for (const prompt of ["Two", "Three"]) {
    rig.model.script(rejects(400, { message: "The encrypted content could not be verified." }));
    expect((await rig.run(prompt, host)).notices).toHaveLength(1);
    expect(["Engine's digest", "heron"].map(rig.count)).toEqual([1, 1]);
  }
});
