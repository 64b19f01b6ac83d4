// The real Codex, or a real host process, is killed in mid-turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CodexError, connect } from "@codex-harness/client";
import {
  calls,
  callsDirectly,
  compacts,
  MODELS,
  processesOf,
  runs,
  says,
  spawns,
  waits,
} from "@codex-harness/testkit";
import { recentRecords } from "@codex-harness/transcript-mirror";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { asked, harnessRig, picture, remoteRig } from "../../test/rig.ts";

const PATIENTLY = { timeout: 20_000, interval: 20 };
const YOLO = { appServer: { mode: "yolo" } };
const COMMAND = "echo ran >> log; sleep 300";

const serverOf = (rig) => processesOf(rig).find(({ parent }) => parent === process.pid).pid;
const sleeping = (rig) => processesOf(rig).some(({ command }) => command === "sleep 300");
const toolsIn = async (rig) =>
  (await recentRecords(rig.transcripts.session("s"), Infinity)).flatMap(({ tool }) => tool ?? []);

async function hostAtATool({ root, cwd }, settings) {
  const program = join(import.meta.dirname, "../../test/doomed-host.ts");
  const host = spawn(process.execPath, [program, JSON.stringify({ root, cwd, settings })]);
  onTestFinished(() => void host.kill("SIGKILL"));
  await once(host.stdout, "data");
  return { crash: () => (host.kill("SIGKILL"), once(host, "exit")) };
}

test("a message that a dying server never took is sent again, and the host hears of one turn", async () => {
  const rig = await harnessRig({ script: [says("One"), says("Two")] });
  const { threadId } = await rig.run("First", rig.mirrored());
  const hooks = { llm_input: vi.fn(), agent_end: vi.fn(), before_prompt_build: vi.fn() };
  const server = serverOf(rig);
  process.kill(server, "SIGSTOP");
  const running = rig.run("Second", rig.mirrored({ hooks }));
  await expect.poll(() => hooks.llm_input.mock.calls, PATIENTLY).toHaveLength(1);
  process.kill(server, "SIGKILL");
  expect(await running).toMatchObject({ status: "completed", text: "Two", threadId, notices: [] });
  expect(rig.count("Second")).toBe(1);
  expect(await rig.history()).toEqual([
    "user: First",
    "assistant: One",
    "user: Second",
    "assistant: Two",
  ]);
  expect(Object.values(hooks).map(({ mock }) => mock.calls.length)).toEqual([1, 1, 1]);
  expect(hooks.agent_end.mock.calls[0][0].success).toBe(true);
});

describe.each(Object.values(MODELS))("on %s", (model) => {
  /** In code mode, a command that Codex has not yet announced is known only from its script. */
  const unfinished = async (rig) =>
    (await toolsIn(rig))
      .flatMap(({ status, input }) => (status === "unfinished" ? JSON.stringify(input) : []))
      .join();

  test("a turn whose server is killed during a command is reported with it, and not replayed", async () => {
    const rig = await harnessRig({
      model,
      settings: YOLO,
      script: [runs(`${COMMAND}; true`, { yieldMs: 30_000 }), says("Next")],
    });
    const running = rig.run("Go", rig.mirrored());
    await expect.poll(() => sleeping(rig), PATIENTLY).toBe(true);
    process.kill(serverOf(rig), "SIGKILL");
    const { error, threadId } = await running;
    expect(error).toMatchObject({ kind: "connection", reached: "tools" });
    expect(error.message).toMatch(
      /SIGKILL[^]*It had started (exec|a script that runs) "echo ran[^,]*$/,
    );
    expect(sleeping(rig)).toBe(false);
    expect(await unfinished(rig)).toContain(COMMAND);
    expect(await rig.run("Again", rig.mirrored())).toMatchObject({
      text: "Next",
      threadId,
      notices: [],
    });
    expect(readFileSync(join(rig.cwd, "log"), "utf8")).toBe("ran\n");
  });

  test("a command that brings the server down at once is reported too, though Codex never announced it", async () => {
    const rig = await harnessRig({ model, settings: YOLO });
    rig.model.script((reply) => reply.play(runs(`sleep 0.05; kill -9 ${serverOf(rig)}`)));
    const { error } = await rig.run("Go", rig.mirrored());
    expect(error).toMatchObject({ reached: "tools", message: expect.stringContaining("kill -9") });
    expect(await unfinished(rig)).toContain("kill -9");
  });
});

test(
  "a session whose turns together pass one frame goes on after a crash",
  { timeout: 180_000 },
  async () => {
    const rig = await harnessRig({ settings: YOLO });
    rig.model.otherwise(says("Seen"));
    // A tiny picture with 27 MB after its end: Codex's record keeps it all, and it is quick to decode.
    const small = picture(1, 7_000, 1);
    const padded = Buffer.concat([Buffer.from(small.data, "base64"), Buffer.alloc(27e6)]);
    const large = { ...small, data: padded.toString("base64") };
    for (let count = 0; count < 8; count++) await rig.run(["Look", large]);
    rig.model.script(runs(COMMAND, { yieldMs: 30_000 }));
    const running = rig.run("Go");
    await expect.poll(() => sleeping(rig), PATIENTLY).toBe(true);
    process.kill(serverOf(rig), "SIGKILL");
    const { threadId } = await running;
    expect(await rig.run("Again", rig.mirrored())).toMatchObject({
      text: "Seen",
      threadId,
      notices: [],
    });
    expect((await rig.history()).filter((line) => line === "user: Look")).toHaveLength(8);
  },
);

test("when a connection is retired, its finished turn is delivered, and its running one is stopped and can be retried", async () => {
  const [speak, spoken] = [Promise.withResolvers(), Promise.withResolvers()];
  const rig = await remoteRig({
    script: [waits(), [waits(speak.promise), says("Finished"), spoken.resolve], says("Retried")],
  });
  const running = rig.run("Slow", {}, { session: "other" });
  await asked(rig, 1);
  const finishing = rig.run("Quick", rig.mirrored());
  await asked(rig, 2);
  await rig.harness.withCodex({}, async (codex) => {
    rig.network.swallow("toClient");
    speak.resolve();
    await spoken.promise;
    const closing = codex.close();
    rig.network.cut();
    await closing;
  });
  expect(await finishing).toMatchObject({ status: "completed", text: "Finished" });
  expect(await rig.history()).toEqual(["user: Quick", "assistant: Finished"]);
  const { error, threadId } = await running;
  expect(error).toMatchObject({
    kind: "connection",
    message: expect.stringContaining("No tool was seen"),
  });
  expect(await rig.run("Slow", {}, { session: "other" })).toMatchObject({
    text: "Retried",
    threadId,
  });
});

test("after the host is killed during a command, the session is on the same thread, and is told once", async () => {
  const rig = await harnessRig({ settings: YOLO, script: [runs(COMMAND, { yieldMs: 30_000 })] });
  const host = await hostAtATool(rig, YOLO);
  await expect.poll(() => sleeping(rig), PATIENTLY).toBe(true);
  await host.crash();
  rig.model.otherwise(says("Back"));
  const { threadId } = rig.model.requests[0];
  expect(await rig.run("Hello?", rig.mirrored())).toMatchObject({
    threadId,
    notices: [expect.stringContaining(`It had started exec "${COMMAND}"`)],
  });
  expect(sleeping(rig)).toBe(false);
  expect(await rig.history()).toEqual([
    "user: Doomed",
    expect.stringMatching(/^tool/),
    "user: Hello?",
    "assistant: Back",
  ]);
  expect(await toolsIn(rig)).toMatchObject([{ input: { command: COMMAND } }]);
  expect((await rig.run("Again", rig.mirrored())).notices).toEqual([]);
});

test("a remote turn that outlives its host is rejoined, its call is not run again, and its reply is delivered", async () => {
  const rig = await remoteRig({
    script: [calls("pay", {}, "host"), says("It may have been paid"), says("Back")],
  });
  await (await hostAtATool(rig, rig.settings)).crash();
  const pay = {
    name: "pay",
    description: "Pays",
    parameters: { type: "object" },
    execute: vi.fn(),
  };
  const host = rig.mirrored({ tools: [pay], hooks: { before_tool_call() {} } });
  expect(await rig.run("Hello?", host)).toMatchObject({
    text: "Back",
    notices: [expect.stringContaining("It may have been paid")],
  });
  expect(pay.execute).not.toHaveBeenCalled();
  expect(rig.last().toolOutputs).toEqual([expect.stringContaining("may or may not have run")]);
  expect((await rig.history()).filter((line) => !line.startsWith("tool"))).toEqual([
    "user: Doomed",
    "assistant: It may have been paid",
    "user: Hello?",
    "assistant: Back",
  ]);
});

test("a turn under a policy waits for work that a dead client left running, and then has its hooks", async () => {
  const finish = Promise.withResolvers();
  const rig = await remoteRig({ script: [says("One"), runs("touch marker"), says("Two")] });
  const { threadId } = await rig.run("First");
  await rig.restart(rig.settings);
  rig.model.scriptFor("compaction", [waits(finish.promise), compacts("Summary")]);
  const dying = await connect(rig.settings.appServer);
  (await dying.resumeThread(threadId)).compact();
  await asked(rig, 2);
  await dying.close();
  const turn = rig.start("Second", {
    hooks: { before_tool_call: () => ({ block: true, blockReason: "Not that" }) },
  });
  for await (const { on } of turn) if (on === "thread") finish.resolve();
  expect(await turn.result).toMatchObject({ text: "Two", threadId });
  expect(rig.last().toolOutputs.at(-1)).toContain("Not that");
});

test("after a restart, a sub-agent's result that the turn has used brings no second reply", async () => {
  const rig = await harnessRig({ model: MODELS.plain, script: [says("Hello")] });
  await rig.run("First", rig.mirrored());
  await rig.restart();
  const awaitChild = (reply) => {
    const targets = [JSON.parse(reply.request.toolOutputs.at(-1)).agent_id];
    return reply.play(callsDirectly("wait_agent", { targets }, "multi_agent_v1"));
  };
  rig.model.script(spawns("Count"), awaitChild, says("The child says 42"), says("Next"));
  rig.model.scriptFor("subAgent", says("forty-two"));
  const { events } = await rig.run("Delegate", rig.mirrored());
  expect(rig.last().toolOutputs.at(-1)).toContain("forty-two");
  expect(events.filter(({ type }) => type === "message")).toMatchObject([
    { text: "The child says 42" },
  ]);
  expect((await rig.run("More", rig.mirrored())).text).toBe("Next");
  expect(rig.model.requests.filter(({ caller }) => caller === "main")).toHaveLength(5);
});

test("a reply that was cut off outlasts a failed look for it, and work that nobody listens to", async () => {
  let noted;
  const note = async () => void (noted = await rig.sessions.journal("s").read());
  const rig = await harnessRig({ script: [[note, says("The lost reply")], says("Back")] });
  await rig.run("First");
  // As a host leaves it that dies just before its turn ends.
  for (const entry of noted) await rig.sessions.journal("s").add(entry);

  await rig.harness.withCodex({}, async (codex) => {
    vi.spyOn(codex, "resumeThread").mockRejectedValueOnce(new CodexError("timeout", "Too slow"));
  });
  expect(await rig.run("Hello?")).toMatchObject({ error: { kind: "timeout" }, notices: [] });

  rig.model.scriptFor("compaction", compacts("A summary"));
  await rig.harness.compact({ session: "s" });
  expect((await rig.run("Hello?")).notices).toEqual([expect.stringContaining("The lost reply")]);
  expect(await rig.sessions.journal("s").read()).toEqual([]);
});

/** Copies a stopped turn in the rollout, as it is left when Codex has given the model its message but not listed it. */
async function withHiddenMessage() {
  const rig = await harnessRig({ script: [waits(), says("Back")] });
  const turn = rig.start("Shown", rig.mirrored());
  await asked(rig, 1);
  await turn.interrupt();
  const { threadId, turnId } = await turn.result;
  await rig.restart();
  const [path] = globSync(join(rig.home, "sessions/**/*.jsonl"));
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  const copies = lines
    .filter((line) => /task_started|turn_aborted|"type":"user"/.test(line))
    .map((line, index) =>
      line
        .replace(/"ordinal":\d+/, `"ordinal":${lines.length + index}`)
        .replaceAll(turnId, `${turnId.slice(0, -4)}ffff`)
        .replaceAll("msg_0", "msg_1")
        .replace("Shown", "Hidden"),
    );
  appendFileSync(path, `${copies.join("\n")}\n`);
  return Object.assign(rig, { threadId });
}

test("a stopped message that the model has, and Codex does not list, is in the history", async () => {
  const rig = await withHiddenMessage();
  await rig.run("Next", rig.mirrored());
  expect(rig.count("Hidden")).toBe(1);
  expect(await rig.history()).toEqual([
    "user: Shown",
    "user: Hidden",
    "user: Next",
    "assistant: Back",
  ]);
});

test("such a message of a turn that was cut off is not said to have gone unsent", async () => {
  const rig = await withHiddenMessage();
  await rig.sessions
    .journal("s")
    .add({ type: "turn", threadId: rig.threadId, clientMessageId: "lost" });
  expect(await rig.run("Next", rig.mirrored())).toMatchObject({
    threadId: rig.threadId,
    notices: [expect.stringContaining("The previous turn was cut off")],
  });
  expect([rig.count("Hidden"), await rig.history()]).toEqual([
    1,
    expect.arrayContaining(["user: Hidden"]),
  ]);
});

test.each([
  ["its hooks are proved", { hooks: { before_tool_call() {} } }],
  ["its sandbox is applied", { protectedPaths: ["/tmp/governing"] }],
])("a thread that is unloaded while %s is loaded again", async (_, host) => {
  const rig = await harnessRig({ script: [says("One"), says("Two")] });
  const { threadId } = await rig.run("First");
  await rig.harness.withCodex({}, async (codex) => {
    const resume = codex.resumeThread.bind(codex);
    vi.spyOn(codex, "resumeThread").mockImplementationOnce(async (...args) => {
      const thread = await resume(...args);
      const unloaded = new Promise((resolve) => codex.on("thread/closed", resolve));
      await codex.request("thread/unsubscribe", { threadId });
      await unloaded;
      return thread;
    });
  });
  expect(await rig.run("Second", host)).toMatchObject({ text: "Two", threadId, notices: [] });
});

test.each([
  ["once is written to again afterwards", 1, [], false],
  ["for good costs a notice, and no reply", Infinity, [expect.stringContaining("disk full")], true],
])("a store that fails in mid-turn %s", async (_, failures, notices, unused) => {
  const rig = await harnessRig({ script: [says("Done")] });
  const { lock } = rig.sessions;
  vi.spyOn(rig.sessions, "lock").mockImplementation(async (...args) => {
    const lease = await lock(...args);
    const save = lease.save.bind(lease);
    lease.save = (binding) =>
      binding.details.unused || failures-- <= 0
        ? save(binding)
        : Promise.reject(new Error("disk full"));
    return lease;
  });
  expect(await rig.run("Go")).toMatchObject({ status: "completed", text: "Done", notices });
  expect((await rig.sessions.get("s")).details.unused).toBe(unused);
});
