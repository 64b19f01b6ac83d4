import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, globSync, readFileSync, writeFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { calls, MODELS, runs, says, thinks } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { harnessRig, hostTool } from "../../test/rig.ts";

/** A harness beside another client's finished thread. `more` is how that client opened it. */
async function branchRig(options, more) {
  const rig = await harnessRig(options);
  rig.model.script([thinks("private thought"), runs("echo tool-$((6*7))")], says("It is blue."));
  rig.model.otherwise(says("ok"));
  await using other = await connect();
  const thread = await other.startThread({ cwd: rig.cwd, sandbox: "workspace-write", ...more });
  await thread.run("What colour is it?").result;
  const source = thread.id;
  return Object.assign(rig, {
    source,
    branch: (session = "s", threadId = source) =>
      rig.harness.supervision.branch({
        threadId,
        session,
        transcript: () => rig.transcripts.session(session),
      }),
    turn: (input, host, request) =>
      rig.run(input, rig.mirrored(host), { cwd: undefined, ...request }),
    stored: () => globSync(join(rig.home, "*sessions/**/*.jsonl")),
  });
}

const PAST = ["user: What colour is it?", "assistant: It is blue."];

test("a branch hears what was said and nothing else, and works in its source's folder and policy", async () => {
  const rig = await branchRig({ settings: { appServer: { mode: "yolo" } } }, { model: "earlier" });
  const [path] = rig.stored();
  const before = readFileSync(path);
  const both = await Promise.all([rig.branch(), rig.branch()]);
  expect(both.map(({ copied }) => copied?.messages)).toEqual([2, undefined]);
  expect(await rig.history()).toEqual(PAST);
  expect(rig.stored()).toEqual([path]);

  rig.model.script(
    runs("touch made"),
    runs("touch ../outside", { escalate: "to write outside" }),
    calls("lookup", {}, "host"),
  );
  const approve = vi.fn(() => "deny");
  const first = await rig.turn("Go on", { approve, tools: [hostTool("lookup")] });
  expect(first.status).toBe("completed");
  expect(first.notices).toEqual([
    expect.stringMatching(/scripted\/gpt-6.3-astra.*scripted\/earlier/),
  ]);
  expect(existsSync(join(rig.cwd, "made"))).toBe(true);
  expect(approve).toHaveBeenCalledOnce();
  expect(rig.last().toolOutputs.at(-1)).toContain("lookup ran");
  expect(["What colour", "It is blue", "private thought", "tool-42", "6*7"].map(rig.count)).toEqual(
    [1, 1, 0, 0, 0],
  );
  expect(rig.stored()).toHaveLength(2);
  expect(readFileSync(path)).toEqual(before);
  expect(await rig.harness.binding("s")).toMatchObject({
    threadId: first.threadId,
    model: MODELS.code,
  });
});

test("a branch keeps its model and provider through a new default, and names them only to start a thread", async () => {
  const rig = await branchRig();
  await rig.branch();
  await expect(rig.start("x", {}, { model: MODELS.code }).result).resolves.toMatchObject({
    error: { kind: "policy" },
  });
  const { threadId } = await rig.turn("first");
  await rig.turn("warm");
  const path = join(rig.home, "config.toml");
  const config = readFileSync(path, "utf8");
  writeFileSync(
    path,
    config
      .replace(MODELS.code, "newer")
      .replace('model_provider = "scripted"', 'model_provider = "openai"'),
  );
  await rig.restart();
  expect(await rig.turn("cold")).toMatchObject({ status: "completed", threadId, notices: [] });
  expect(rig.last().model).toBe(MODELS.code);

  const requests = rig.trajectories.read(threadId).map(({ message }) => message);
  const later = requests.filter((each) => /^(turn\/start|thread\/resume)$/.test(each?.method));
  expect(later).toHaveLength(4);
  expect(JSON.stringify(later)).not.toMatch(/"model(Provider)?":/);

  await rig.restart();
  {
    await using other = await connect();
    await (
      await other.resumeThread(threadId, { model: "theirs", modelProvider: "scripted" })
    ).run("meddle").result;
  }
  expect([(await rig.turn("put right")).threadId, rig.last().model]).toEqual([
    threadId,
    MODELS.code,
  ]);

  const refused = await rig.turn("other", {}, { model: "newer" });
  expect(refused.error.message).toContain(`locked to "${MODELS.code}"`);
  // A gateway names a model, a folder and a generation whatever the session is.
  const defaults = { modelLocked: true, model: "newer", cwd: "/nowhere", generation: "2" };
  expect(await rig.turn("again", {}, defaults)).toMatchObject({ status: "completed", threadId });

  const late = await rig.turn("with a new tool", { tools: [hostTool("lookup")] });
  expect(late).toMatchObject({ status: "completed", threadId });
  await rig.restart();
  rmSync(join(rig.home, "sessions"), { recursive: true });
  const moved = await rig.turn("after its file was lost");
  expect(moved.threadId).not.toBe(threadId);
  expect([moved.status, rig.last().model, rig.count("It is blue")]).toEqual([
    "completed",
    MODELS.code,
    1,
  ]);
  expect((await rig.turn("other", {}, { model: "newer" })).status).toBe("failed");
});

test("with supervision off or the connection changed, a turn fails and the binding stays", async () => {
  const rig = await branchRig();
  const otherHome = join(rig.root, "other-home");
  cpSync(join(rig.home, "config.toml"), join(otherHome, "config.toml"));
  await rig.branch();
  for (const phase of ["pending", "committed"]) {
    const binding = await rig.sessions.get("s");
    expect(binding.details.branch.phase).toBe(phase);
    const asked = rig.model.requests.length;
    for (const [settings, reason] of [
      [{ supervision: { enabled: false } }, "supervision is off"],
      [{ appServer: { url: `unix://${rig.root}/none.sock` } }, "another connection"],
      [{ appServer: { homeScope: "agent" } }, `the connection is now to ${otherHome}`],
    ]) {
      await rig.restart(settings);
      expect((await rig.turn("hello", { agentHome: otherHome })).error.message).toContain(reason);
    }
    expect([await rig.sessions.get("s"), rig.model.requests.length]).toEqual([binding, asked]);
    await rig.restart({});
    expect((await rig.turn("hello")).status).toBe("completed");
  }
});

test("a branch guards its threads until it is released", async () => {
  const rig = await branchRig();
  const { harness } = rig;
  const archive = (id) => harness.supervision.archive(id, { confirmed: true });
  await rig.branch();
  await expect(archive(rig.source)).rejects.toThrow('the branch "s", until its first turn');
  const { threadId } = await rig.turn("first");
  await expect(archive(threadId)).rejects.toThrow('in use by the session "s"');
  await expect(rig.branch("s", threadId)).rejects.toThrow("has a conversation already");
  const request = { session: "s" };
  for (const attempt of [
    () => harness.reset(request, rig.mirrored()),
    () => harness.detach(request),
    () => harness.resume(request, rig.source, rig.mirrored()),
    () => harness.resume({ session: "thief" }, threadId),
  ])
    await expect(attempt()).rejects.toThrow("model-locked branch");
  expect((await rig.history()).slice(0, 2)).toEqual(PAST);

  expect(await archive(rig.source)).toEqual([rig.source]);
  expect(await rig.turn("second")).toMatchObject({ status: "completed", threadId });
  await harness.supervision.release("s", rig.mirrored());
  expect([await harness.supervision.branches(), await rig.history()]).toEqual([[], []]);
  expect((await rig.turn("third", {}, { modelLocked: true })).error.message).toContain("released");
  expect(await archive(threadId)).toEqual([threadId]);
});

test("what a host added to a user's message is in neither the title nor the branch", async () => {
  const rig = await branchRig();
  const instructions = { memory: { path: "MEMORY.md", content: "a private note" } };
  const { threadId } = await rig.run("My own words", { instructions }, { session: "plain" });
  expect(rig.count("a private note")).toBe(1);
  expect((await rig.harness.supervision.list()).threads[0].title).toBe("My own words");
  await rig.branch("s", threadId);
  await rig.turn("Go on");
  expect(["My own words", "a private note"].map(rig.count)).toEqual([1, 0]);
});

test("killed after each step in turn, a branch ends with one thread and one copy of its history", async () => {
  const rig = await branchRig();
  const host = [
    join(import.meta.dirname, "../../test/killed-branch.ts"),
    join(rig.root, "state"),
    rig.source,
  ];
  for (const step of [
    "recorded mirroring",
    "mirrored",
    "recorded pending",
    "thread/fork",
    "recorded pin",
    "thread/start",
    "recorded thread",
    "thread/inject_items",
    "thread/delete",
    "recorded committed",
  ]) {
    const [, signal] = await once(
      spawn(process.execPath, [...host, step], { stdio: "inherit" }),
      "exit",
    );
    expect([step, signal]).toEqual([step, "SIGKILL"]);
  }
  await rig.branch();
  const { status, threadId } = await rig.turn("at last");
  expect([status, rig.count("It is blue")]).toEqual(["completed", 1]);
  expect(
    rig
      .stored()
      .map((path) => path.slice(-42, -6))
      .toSorted(),
  ).toEqual([rig.source, threadId]);
  expect(await rig.history()).toEqual([...PAST, "user: at last", "assistant: ok"]);
});
