import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { calls, compacts, MODELS, runs, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig, hostTool } from "../../test/rig.ts";

const FIRST = ["user: The word is heron", "assistant: Noted"];

async function talkedTo(options) {
  const rig = await harnessRig(options);
  rig.model.otherwise(says("Noted"));
  rig.model.scriptFor("compaction", compacts("Summary"));
  const { threadId } = await rig.run("The word is heron", rig.mirrored());
  return Object.assign(rig, { threadId });
}

const CHANGES = {
  "a restart": (rig) => rig.restart(),
  "a change of model": () => ({ request: { model: MODELS.plain } }),
  "a new tool": () => ({ host: { tools: [hostTool("a")] } }),
  "a detach": (rig) => rig.harness.detach({ session: "s" }),
  async "a deleted thread"(rig) {
    await rig.restart();
    await using codex = await connect();
    await codex.request("thread/delete", { threadId: rig.threadId });
  },
  async "a resume from another session"(rig) {
    await rig.run("Unrelated", rig.mirrored({}, "other"), { session: "other" });
    await rig.harness.resume({ session: "other" }, rig.threadId, rig.mirrored({}, "other"));
    return { request: { session: "other" } };
  },
};

test.each(Object.keys(CHANGES))(
  "the model and the mirror have the first turn once after %s",
  async (name) => {
    const rig = await talkedTo();
    const { host, request } = (await CHANGES[name](rig)) ?? {};
    for (const prompt of ["Two", "Three"]) {
      expect((await rig.run(prompt, rig.mirrored(host, request?.session), request)).text).toBe(
        "Noted",
      );
      expect(rig.count("The word is heron")).toBe(1);
    }
    const said = (await rig.history(request?.session)).filter(
      (line) => !line.startsWith("compaction"),
    );
    expect(said).toEqual([
      ...FIRST,
      "user: Two",
      "assistant: Noted",
      "user: Three",
      "assistant: Noted",
    ]);
  },
);

test("after a reset, neither the model nor the history has it, and search does", async () => {
  const rig = await talkedTo();
  await rig.harness.reset({ session: "s" }, rig.mirrored());
  await rig.run("Two", rig.mirrored());
  expect([rig.count("heron"), await rig.history()]).toEqual([0, ["user: Two", "assistant: Noted"]]);
  expect(rig.transcripts.search("heron")).toHaveLength(1);
});

test("a message from elsewhere reaches the model once, though it came as a turn began, or is rewound past", async () => {
  const rig = await talkedTo();
  const { transcript } = rig.mirrored();
  const before_prompt_build = () =>
    transcript.append([{ id: "x", role: "user", text: "Said elsewhere", time: 1 }]);
  await rig.run("Two", rig.mirrored({ hooks: { before_prompt_build } }));
  const unwritable = {
    transcript: { ...transcript, append: () => Promise.reject(new Error("Full")) },
  };
  for (const host of [unwritable, unwritable, rig.mirrored()]) {
    await rig.run("More", host);
    expect(rig.count("Said elsewhere")).toBe(1);
  }
  transcript.append([{ id: "y", role: "user", text: "Said later", time: 2 }]);
  await rig.harness.rewind({ session: "s" }, 1, rig.mirrored());
  await rig.run("Last", rig.mirrored());
  expect([rig.count("Said elsewhere"), rig.count("Said later")]).toEqual([1, 1]);
});

test.each([
  ["fails", () => Promise.reject(new Error("database or disk is full")), /disk is full/],
  ["hangs", () => new Promise(() => {}), /did not answer/],
])("a mirror that %s costs no reply, and is filled in later", async (_, append, cause) => {
  const rig = await talkedTo();
  expect(
    await rig.run("Two", { transcript: { ...rig.mirrored().transcript, append } }),
  ).toMatchObject({
    status: "completed",
    text: "Noted",
    notices: [expect.stringMatching(cause)],
  });
  expect(await rig.history()).toEqual(FIRST);
  await rig.run("Three", rig.mirrored());
  expect((await rig.history()).slice(2)).toEqual([
    "user: Two",
    "assistant: Noted",
    "user: Three",
    "assistant: Noted",
  ]);
});

test("rewind drops the last turns from the model and the mirror, or nothing", async () => {
  const rig = await talkedTo();
  const host = rig.mirrored({
    instructions: { persona: [{ path: "SOUL.md", content: "Be brief." }] },
  });
  await rig.run("Wrong turn", host);
  await rig.run("Worse turn", host);
  await expect(rig.harness.rewind({ session: "s" }, 4, host)).rejects.toThrow("has 3 turn(s)");
  expect(await rig.harness.rewind({ session: "s" }, 2, host)).toEqual(["Wrong turn", "Worse turn"]);
  expect((await rig.run("Better", host)).threadId).toBe(rig.threadId);
  expect(["heron", "Wrong turn", "Worse turn", "Be brief."].map(rig.count)).toEqual([1, 0, 0, 1]);
  expect(await rig.history()).toEqual([...FIRST, "user: Better", "assistant: Noted"]);
});

test("resuming an unknown thread, or one in use elsewhere, changes nothing", async () => {
  const rig = await talkedTo();
  await using codex = await connect();
  const held = await codex.startThread({ cwd: rig.cwd });
  await held.run("Mine").result;
  for (const [threadId, kind] of [
    ["nonsense", "not-found"],
    ["01990000-0000-7000-8000-000000000000", "not-found"],
    [held.id, "busy"],
  ]) {
    await expect(
      rig.harness.resume({ session: "s" }, threadId, rig.mirrored()),
    ).rejects.toMatchObject({
      kind,
      message: expect.stringContaining(threadId),
    });
    expect([(await rig.harness.binding("s")).threadId, await rig.history()]).toEqual([
      rig.threadId,
      FIRST,
    ]);
  }
});

test("hooks can rewrite or block what the mirror keeps", async () => {
  const rig = await harnessRig({ script: [runs("echo raw"), says("Private")] });
  const hooks = {
    tool_result_persist: () => ({ message: { role: "toolResult", content: "tidied" } }),
    before_message_write: ({ message }) => ({ block: message.role === "assistant" }),
  };
  expect((await rig.run("Go", rig.mirrored({ hooks }))).text).toBe("Private");
  expect(await rig.history()).toEqual(["user: Go", "tool: tidied"]);
});

test("what a redaction removed is in no file of ours, even once the mirror is refilled from Codex", async () => {
  const settings = { redact: ["sk-live-\\d+"], captureModelRequests: true };
  const rig = await harnessRig({
    settings,
    files: { "key.txt": "key=sk-live-0123456789" },
    script: [runs("cat key.txt"), calls("a", {}, "host")],
  });
  rig.model.otherwise(says("Noted"));
  const tools = [hostTool("a", { execute: () => "sk-live-0123456789" })];
  const { threadId } = await rig.run("Go", rig.mirrored({ tools }));
  expect((await rig.history()).join()).toContain("key=");
  await rig.restart({});
  await rig.harness.resume({ session: "other" }, threadId, rig.mirrored({ tools }, "other"));
  expect(await rig.history("other")).toHaveLength(4);
  await rig.harness.close();

  expect(
    rig.trajectories.read(threadId).filter(({ type }) => type === "modelRequest"),
  ).toHaveLength(3);
  const files = readdirSync(join(rig.root, "state"), { recursive: true, withFileTypes: true });
  for (const file of files.filter((each) => each.isFile()))
    expect(readFileSync(join(file.parentPath, file.name), "latin1"), file.name).not.toContain(
      "0123456789",
    );
});

test("a thread that another session resumes leaves this one, with none of what is said there", async () => {
  const rig = await talkedTo();
  await rig.harness.resume({ session: "other" }, rig.threadId, rig.mirrored({}, "other"));
  await rig.run("Said there", rig.mirrored({}, "other"), { session: "other" });
  expect((await rig.run("Two", rig.mirrored())).threadId).not.toBe(rig.threadId);
  expect([rig.count("heron"), rig.count("Said there")]).toEqual([1, 0]);
});

test("a thread that is resumed after a reset keeps its tools and its past", async () => {
  const rig = await talkedTo();
  const host = rig.mirrored({ tools: [hostTool("a")] });
  const { threadId } = await rig.run("Two", host);
  await rig.harness.reset({ session: "s" }, host);
  await rig.harness.resume({ session: "s" }, threadId, host);
  expect([(await rig.run("Three", host)).threadId, rig.count("heron")]).toEqual([threadId, 1]);
  await rig.run("Four", { ...host, tools: [hostTool("b")] });
  expect(rig.count("heron")).toBe(1);
});

test.each([
  ["a detach", (rig) => rig.harness.detach({ session: "s" })],
  [
    "a projection",
    () => ({ contextEngine: { assemble: () => ({ projection: { epoch: "1", records: [] } }) } }),
  ],
])("a turn whose record hook failed is filled in, even after %s", async (_, move) => {
  const rig = await talkedTo();
  const hooks = { before_message_write: () => Promise.reject(new Error("Oops")) };
  expect((await rig.run("Two", rig.mirrored({ hooks }))).notices).toEqual([
    expect.stringContaining("Oops"),
  ]);
  await rig.run("Three", rig.mirrored(await move(rig)), { cwd: undefined });
  expect((await rig.history()).slice(2, 5)).toEqual([
    "user: Two",
    "assistant: Noted",
    "user: Three",
  ]);
  expect((await rig.harness.binding("s")).cwd).toBe(rig.cwd);
});

test("a reset that is stopped while it waits changes nothing", async () => {
  const rig = await talkedTo();
  using _held = await rig.sessions.lock("s");
  const stop = new AbortController();
  const request = { session: "s", signal: stop.signal, onEvent: () => stop.abort() };
  await expect(rig.harness.reset(request, rig.mirrored())).rejects.toThrow("abort");
  expect(await rig.history()).toEqual(FIRST);
});
