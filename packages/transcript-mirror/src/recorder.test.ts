import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { MODELS, patches, runs, says, scratchCodex, thinks } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { openTranscripts, project, recentRecords, storedTurns, TurnRecorder } from "./index.ts";

test.each(Object.values(MODELS))(
  "on %s, a turn is recorded once, however often it is replayed or read back",
  async (model) => {
    await using scratch = await scratchCodex({
      model,
      script: [
        [thinks("Pondering"), says("Looking", { phase: "commentary" }), runs("echo heron")],
        patches("*** Add File: a.txt\n+a"),
        says("Done"),
      ],
    });
    await using codex = await connect({ env: scratch.env });
    using transcripts = openTranscripts(join(scratch.root, "transcripts.sqlite"));
    const sink = transcripts.session("s");
    const thread = await codex.startThread({ cwd: scratch.cwd, sandbox: "danger-full-access" });
    const events = await Array.fromAsync(thread.run("Go"));
    const replay = (some) => {
      const recorder = new TurnRecorder();
      for (const event of some) void sink.append(recorder.see(event));
      if (some === events) void sink.append(recorder.end("completed"));
    };
    replay(events.slice(0, 6));
    replay(events);
    replay(events);
    for await (const records of storedTurns({ codex, threadIds: [thread.id] }))
      void sink.append(records);

    expect(await recentRecords(sink, Infinity)).toMatchObject([
      { role: "user", text: "Go" },
      { role: "reasoning", text: "Pondering" },
      { role: "tool", text: "heron\n", tool: { exitCode: 0 } },
      { role: "tool", tool: { name: "apply_patch" } },
      { role: "assistant", text: "Done" },
    ]);
  },
);

test("a projection keeps the newest, with or without the values of arguments", async () => {
  const tool = { name: "a.b", callId: "1", input: { token: "secret" }, status: "completed" };
  const records = [
    { role: "tool", text: "Result", tool },
    { role: "user", text: "é".repeat(300_000) },
    { role: "user", text: "Oldest" },
  ];
  const { items, leftBehind } = await project(records);
  expect(items).toMatchObject([
    { role: "user" },
    { namespace: "earlier_tools", name: "a_b", arguments: '{"token":"secret"}' },
    { output: "Result" },
  ]);
  expect(leftBehind).toEqual(["the oldest messages"]);
  expect((await project(records, { withoutValues: true })).items[1].arguments).toBe(
    '{"token":"<string>"}',
  );
});

test("both of two final answers are recorded, and a retracted one is not", () => {
  const recorder = new TurnRecorder();
  const answer = (text) => ({ type: "message", phase: "answer", itemId: text, text });
  const events = [
    { type: "started", threadId: "thread", turnId: "turn" },
    answer("One"),
    answer("Wrong"),
    { type: "retracted", itemId: "Wrong" },
    answer("Two"),
  ];
  const records = [...events.flatMap((event) => recorder.see(event)), ...recorder.end("completed")];
  expect(records.flatMap(({ role, text }) => (role === "assistant" ? text : []))).toEqual([
    "One",
    "Two",
  ]);
});

const thought = (itemId, delta) => ({ type: "reasoning", itemId, delta });

test.each([
  ["a notice", { type: "notice", message: "Hm" }, ["One two"]],
  ["a call's end", { type: "tool", phase: "end", id: "c", name: "a", output: "" }, ["One ", "two"]],
  ["other reasoning", thought("other", "Aside"), ["One ", "Aside", "two"]],
])("reasoning that %s interrupts is kept whole", async (_, interruption, expected) => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "mirror-"));
  using transcripts = openTranscripts(join(folder.path, "transcripts.sqlite"));
  const sink = transcripts.session("s");
  const started = { type: "started", threadId: "thread", turnId: "turn" };
  const events = [started, thought("r", "One "), interruption, thought("r", "two")];
  // The second recorder replays the turn, which must add nothing.
  for (const recorder of [new TurnRecorder(), new TurnRecorder()]) {
    for (const event of events) void sink.append(recorder.see(event));
    void sink.append(recorder.end("completed"));
  }
  const reasoning = (await recentRecords(sink, Infinity)).filter(
    ({ role }) => role === "reasoning",
  );
  expect(reasoning.map(({ text }) => text)).toEqual(expected);
});
