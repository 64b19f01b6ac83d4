// Threads that could never succeed again, on the real Codex.
import { globSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import {
  calls,
  compacts,
  fails,
  fakeChatGptTokens,
  MODELS,
  rejects,
  runs,
  says,
  thinks,
  uses,
  waits,
} from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { asked, harnessRig, hostTool, picture, remoteRig } from "../../test/rig.ts";

const FIRST = ["user: The word is heron", "assistant: Noted"];
const BAD_IMAGE = rejects(400, { message: "Invalid image data.", code: "invalid_image" });
const UNEXPLAINED = rejects(400, { message: "Something is wrong." });

async function talkedTo(options, makeRig = harnessRig) {
  const rig = await makeRig(options);
  rig.model.otherwise([thinks(), says("Noted")]);
  const say = (input, host, request) => rig.run(input, rig.mirrored(host), request);
  const { threadId } = await say("The word is heron", options?.host);
  return Object.assign(rig, { threadId, say });
}

const rolloutOf = (rig) => globSync(join(rig.home, `sessions/**/*${rig.threadId}.jsonl`))[0];
const said = (rig) =>
  rig
    .last()
    .messages("user")
    .filter((text) => !text.startsWith("<environment"));
const holds = (text) => (request) => JSON.stringify(request.body.input).includes(text);

const DAMAGE = {
  "is deleted": (path) => rmSync(join(path, "../../../.."), { recursive: true }),
  "is emptied": (path) => truncateSync(path),
  "is cut in its first line": (path) => truncateSync(path, 200),
  "is cut after a turn": (path, size) => truncateSync(path, size),
  "is cut within a turn": (path) => truncateSync(path, statSync(path).size - 2_000),
  "has a hole": (path) =>
    writeFileSync(path, readFileSync(path, "utf8").replace(/^.*"text":"Two".*$/gm, "\0\0\0")),
};

test.each(Object.keys(DAMAGE))(
  "when the rollout %s, the model has what the history shows",
  async (name) => {
    const rig = await talkedTo();
    await rig.restart();
    const { size } = statSync(rolloutOf(rig));
    await rig.say("Two");
    await rig.restart();
    DAMAGE[name](rolloutOf(rig), size);
    const moved = await rig.say("Three");
    expect(moved).toMatchObject({
      text: "Noted",
      notices: [expect.stringContaining("new thread")],
    });
    expect(said(rig)).toEqual(["The word is heron", "Two", "Three"]);
    await rig.restart();
    expect(await rig.say("Four")).toMatchObject({ threadId: moved.threadId, notices: [] });
    expect(await rig.history()).toHaveLength(8);
  },
);

test.each(["is deleted", "is emptied", "is cut within a turn", "has a hole"])(
  "after a rewind, the model has it too when the rollout that the thread goes on from %s",
  async (name) => {
    const rig = await talkedTo();
    await rig.say("Two");
    await rig.restart();
    const { size } = statSync(rolloutOf(rig));
    await rig.say("Oops");
    await rig.harness.rewind({ session: "s" }, 1, rig.mirrored());
    await rig.say("Three");
    await rig.restart();
    truncateSync(rolloutOf(rig), size);
    if (name === "is deleted") rmSync(rolloutOf(rig));
    else DAMAGE[name](rolloutOf(rig));
    expect((await rig.say("Four")).text).toBe("Noted");
    expect(said(rig)).toEqual(["The word is heron", "Two", "Three", "Four"]);
  },
);

test("a rollout that is cut under a loaded thread is found out at its next load, on a remote server too", async () => {
  const rig = await talkedTo({}, remoteRig);
  const { size } = statSync(rolloutOf(rig));
  await rig.say("Two");
  truncateSync(rolloutOf(rig), size);
  await rig.say("Three");
  await rig.restart(rig.settings);
  expect((await rig.say("Four")).notices).toEqual([expect.stringContaining("lost part")]);
  expect(said(rig)).toEqual(["The word is heron", "Two", "Three", "Four"]);
});

test("a turn that another client took out of the thread comes back, as the history has it", async () => {
  const rig = await talkedTo();
  const { turnId: beforeTurnId } = await rig.say("Two");
  await rig.restart();
  {
    await using codex = await connect();
    await codex.resumeThread(rig.threadId);
    await codex.request("thread/revert", { threadId: rig.threadId, beforeTurnId });
  }
  await rig.say("Three");
  expect(said(rig)).toEqual(["The word is heron", "Two", "Three"]);
});

test("a conversation goes on under another account, and back", async () => {
  const account = { id: "me" };
  const chatGpt = {
    type: "chatgpt",
    profile: "me",
    tokens: async () => fakeChatGptTokens(account),
  };
  const rig = await talkedTo({ accounts: [account], host: { credential: chatGpt } });
  rig.model.scriptFor("compaction", compacts("The summary"));
  await rig.harness.compact({ session: "s" }, rig.mirrored({ credential: chatGpt }));
  const hooks = { llm_input: vi.fn(), agent_end: vi.fn() };
  for (const [prompt, credential] of [
    ["Two", { type: "apiKey", apiKey: "sk-other" }],
    ["Three", chatGpt],
  ]) {
    expect(await rig.say([prompt, picture(prompt.length)], { credential, hooks })).toMatchObject({
      text: "Noted",
      notices: [expect.stringContaining("encrypted for another account")],
    });
  }
  expect([said(rig), rig.last().images.length]).toEqual([["The word is heron", "Two", "Three"], 2]);
  expect((await rig.history()).filter((line) => line.startsWith("user"))).toHaveLength(3);
  expect(hooks.agent_end.mock.calls.map(([{ success }]) => success)).toEqual([true, true]);
  expect(hooks.llm_input).toHaveBeenCalledTimes(2);
  expect(
    await rig.harness.rewind({ session: "s" }, 1, rig.mirrored({ credential: chatGpt })),
  ).toEqual(["Three"]);
  await rig.say("Four", { credential: chatGpt });
  expect(said(rig)).toEqual(["The word is heron", "Two", "Four"]);
});

test("a turn that ends before its cure is tried does not make the next cure leave more out", async () => {
  const rig = await talkedTo({ host: { credential: { type: "apiKey", apiKey: "sk-one" } } });
  const credential = { type: "apiKey", apiKey: "sk-other" };
  const stop = new AbortController();
  const sink = rig.transcripts.session("s");
  // Stops the turn between its two attempts, where a crash could also end it.
  const read = () => {
    if (rig.model.refused.length > 0) stop.abort();
    return sink.read();
  };
  const host = { credential, transcript: { ...sink, read } };
  expect((await rig.say("Two", host, { signal: stop.signal })).status).toBe("interrupted");
  expect((await rig.say("Three", { credential })).notices).toEqual([
    expect.stringContaining("encrypted for another account"),
  ]);
  expect(said(rig)).toEqual(["The word is heron", "Two", "Three"]);
});

test.each([
  ["names it", BAD_IMAGE],
  ["does not say why", UNEXPLAINED],
])(
  "an image that the provider refuses is left out for good, when it %s, and others stay",
  async (_, refusal) => {
    const rig = await talkedTo();
    await rig.say(["Good", picture(1)]);
    const { images } = rig.last();
    rig.model.whenever((request) => request.images.some((url) => url !== images[0]), refusal);
    expect(await rig.say(["Bad", picture(2)])).toMatchObject({
      text: "Noted",
      notices: [expect.stringContaining("attachments that the provider refused")],
    });
    expect([rig.last().images, rig.count("Bad")]).toEqual([images, 1]);
    await rig.harness.detach({ session: "s" });
    expect((await rig.say("Later")).notices).toEqual([expect.stringContaining("detached")]);
    expect(rig.last().images).toEqual(images);
  },
);

test("an image that was once accepted is left out when it no longer is", async () => {
  const rig = await talkedTo();
  await rig.say(["Look", picture(1)]);
  rig.model.whenever(({ images }) => images.length > 0, BAD_IMAGE);
  expect((await rig.say("Again")).text).toBe("Noted");
  expect(said(rig)[1]).toBe("Look\n[An attachment is left out here.]");
});

test("a turn that is refused after a tool has run goes on from there, and the tool runs once", async () => {
  const rig = await talkedTo();
  const execute = vi.fn(() => ({ content: [{ type: "text", text: "Taken" }, picture(2)] }));
  const tools = [hostTool("camera", { execute })];
  rig.model.script(runs("echo once >> log"), calls("camera", {}, "host"));
  rig.model.whenever(({ images }) => images.length > 1, BAD_IMAGE);
  const result = await rig.say(["Take one like this", picture(1)], { tools });
  expect(result).toMatchObject({
    text: "Noted",
    usage: { outputTokens: 30 },
    notices: [expect.stringContaining("attachments that the provider refused")],
  });
  expect([execute.mock.calls.length, readFileSync(join(rig.cwd, "log"), "utf8")]).toEqual([
    1,
    "once\n",
  ]);
  expect(["Take one", "echo once", "Taken", "do not repeat"].map(rig.count)).toEqual([1, 1, 1, 1]);
  expect(rig.last().images).toHaveLength(1);
  expect(await rig.history()).toEqual([
    ...FIRST,
    "user: Take one like this",
    "tool: ",
    "tool: Taken",
    "assistant: Noted",
  ]);
});

test("a thread with the calls that the first release replayed is cured", async () => {
  const rig = await talkedTo();
  const items = [
    { type: "function_call", call_id: "1", name: "exec", arguments: '{"command":"<string>"}' },
    { type: "function_call_output", call_id: "1", output: "Done" },
  ];
  await rig.harness.withCodex({}, (codex) =>
    codex.request("thread/inject_items", { threadId: rig.threadId, items }),
  );
  expect((await rig.say("Two")).notices).toEqual([expect.stringContaining("Missing namespace")]);
  expect([rig.model.refused.length, said(rig)]).toEqual([1, ["The word is heron", "Two"]]);
});

test("a refusal that a new thread does not cure costs one more request, and the session keeps its thread", async () => {
  const rig = await talkedTo();
  const relent = rig.model.whenever(() => true, UNEXPLAINED);
  expect(await rig.say("Two")).toMatchObject({
    error: { kind: "model", message: "Something is wrong." },
    threadId: rig.threadId,
    notices: [],
  });
  expect([rig.model.requests.length, await rig.history()]).toEqual([3, [...FIRST, "user: Two"]]);
  expect(globSync(join(rig.home, "sessions/**/*.jsonl"))).toHaveLength(1);
  relent();
  expect(await rig.say("Three")).toMatchObject({ threadId: rig.threadId, notices: [] });
  expect(said(rig)).toEqual(["The word is heron", "Two", "Three"]);
});

test("each cure that fails makes the next leave more out, until the session runs", async () => {
  const rig = await talkedTo();
  rig.model.script(runs("echo poi''son"));
  await rig.say("Run it");
  rig.model.whenever(holds("poison"), UNEXPLAINED);
  const results = [await rig.say("A"), await rig.say("B"), await rig.say("C")];
  expect(results.map(({ status }) => status)).toEqual(["failed", "failed", "completed"]);
  expect(results[2].notices).toEqual([expect.stringContaining("tool calls and their results")]);
  expect(rig.count("heron")).toBe(1);
});

test.each([
  ["an effort", rejects(400, { message: "Unsupported value.", param: "reasoning.effort" })],
  ["a passing outage", fails("server_is_overloaded")],
])("the refusal of %s moves nothing", async (_, refusal) => {
  const rig = await talkedTo();
  const relent = rig.model.whenever(() => true, refusal);
  expect((await rig.say("Two")).status).toBe("failed");
  relent();
  await rig.say("Three");
  expect(new Set(rig.model.requests.map(({ threadId }) => threadId)).size).toBe(1);
});

test.each([
  ["has failed in this session", true],
  ["fails only now", false],
])(
  "another model answers when the old one, which would have to compact, %s",
  async (_, hasFailed) => {
    const rig = await talkedTo();
    rig.model.script(runs("echo first command"));
    await rig.say(["Look", picture(1)]);
    rig.model.whenever(({ model }) => model === MODELS.code, rejects(429));
    if (hasFailed) expect((await rig.say("Again")).error.kind).toBe("overloaded");
    await rig.restart();
    expect(await rig.say("Now", {}, { model: MODELS.plain })).toMatchObject({
      text: "Noted",
      notices: [expect.stringContaining("its earlier model")],
    });
    expect([rig.last().model, rig.last().images.length]).toEqual([MODELS.plain, 1]);
    expect(["echo first command", '"Now"'].map(rig.count)).toEqual([1, 1]);
    expect((await rig.history()).slice(-2)).toEqual(["user: Now", "assistant: Noted"]);
  },
);

test("a fallback that needs no compaction keeps the thread", async () => {
  const rig = await talkedTo();
  rig.model.whenever(({ model }) => model === MODELS.code, rejects(429));
  await rig.say("Two");
  expect(await rig.say("Three", {}, { model: "gpt-6-astra" })).toMatchObject({
    text: "Noted",
    threadId: rig.threadId,
  });
});

test("a thread that is too long even to compact goes on from its newest part", async () => {
  const rig = await talkedTo({ accounts: [{ id: "me" }], login: "me" });
  rig.model.whenever(holds("Start of it"), fails("context_length_exceeded"));
  expect((await rig.say(`Start of it ${"x".repeat(400_000)}`)).error.kind).toBe("context");
  expect(await rig.say("Shorter")).toMatchObject({
    text: "Noted",
    notices: [expect.stringMatching(/too long to compact.*the oldest messages/)],
  });
});

test.each([
  ["at once", fails("cyber_policy")],
  ["after the model began to reason", [thinks("Hm"), fails("cyber_policy")]],
])(
  "a message that was refused on policy %s is never sent again, and does not end the session",
  async (_, refusal) => {
    const rig = await talkedTo();
    rig.model.whenever(holds("Forbidden"), refusal);
    for (const prompt of ["Forbidden", "Sorry"])
      expect((await rig.say(prompt)).error.kind).toBe("policy");
    expect(rig.model.requests).toHaveLength(3);
    expect((await rig.say("Three")).notices).toEqual([
      expect.stringContaining("messages that the provider refused"),
    ]);
    expect(said(rig)).toEqual(["The word is heron", "Three"]);
  },
);

/** Runs turns until one completes, and resolves with it and the number that failed first. */
async function untilCured(rig, request) {
  for (let failures = 0; failures < 5; failures++) {
    const result = await rig.say(`Try ${failures}`, {}, request);
    if (result.status === "completed") return { ...result, failures };
  }
  return { failures: Infinity };
}

test.each([
  ["a tool's result", runs("echo Forb''idden"), "Read it"],
  ["a message whose own turn met an outage", fails("server_is_overloaded"), "Forbidden"],
])("a refusal on policy of %s does not end the session", async (_, step, prompt) => {
  const rig = await talkedTo();
  rig.model.script(step, ...(prompt === "Read it" ? [fails("server_is_overloaded")] : []));
  await rig.say(prompt);
  rig.model.whenever(holds("Forbidden"), fails("cyber_policy"));
  expect((await untilCured(rig)).failures).toBe(2);
  expect(said(rig)).toEqual(["The word is heron", "Try 2"]);
});

test("a message whose text is refused costs the session nothing else", async () => {
  const rig = await talkedTo();
  rig.model.script(runs("echo first command"));
  await rig.say(["Look", picture(1)]);
  rig.model.whenever(holds("poison"), UNEXPLAINED);
  await rig.say("poison");
  expect((await untilCured(rig)).failures).toBe(0);
  expect([rig.last().images.length, rig.count("echo first command")]).toEqual([1, 1]);
});

test("if nothing else helps, the session goes on with no history", async () => {
  const rig = await talkedTo();
  rig.model.whenever(holds("heron"), UNEXPLAINED);
  expect(await untilCured(rig)).toMatchObject({
    failures: 3,
    notices: [expect.stringContaining("the oldest messages")],
  });
});

test("failures of another cause do not make a cure leave more out", async () => {
  const rig = await talkedTo();
  rig.model.script(runs("echo first command"));
  await rig.say(["Look", picture(1)]);
  const relent = rig.model.whenever(() => true, UNEXPLAINED);
  for (const prompt of ["A", "B"]) await rig.say(prompt);
  relent();
  rig.model.whenever(
    ({ threadId }) => threadId === rig.threadId,
    rejects(404, { message: "Item with id 'rs_1' not found.", param: "input" }),
  );
  expect((await rig.say("Go")).threadId).not.toBe(rig.threadId);
  expect([rig.last().images.length, rig.count("echo first command")]).toEqual([1, 1]);
});

test("an old model that is forbidden need not hand the thread over", async () => {
  const rig = await talkedTo();
  rig.model.whenever(
    ({ model }) => model === MODELS.code,
    rejects(403, { message: "Not for you" }),
  );
  expect((await untilCured(rig, { model: MODELS.plain })).failures).toBe(0);
});

test("a thread whose compaction keeps failing is left the second time", async () => {
  const rig = await talkedTo();
  rig.model.script([says("Big"), uses({ input: 900_000 })]);
  await rig.say("Grow");
  rig.model.whenever(({ caller }) => caller === "compaction", rejects(500));
  expect((await untilCured(rig)).failures).toBe(1);
});

test.each([
  [
    "a record hook keeps them out of the mirror",
    {},
    (rig) => rig.mirrored({ hooks: { before_message_write: () => ({ block: true }) } }),
  ],
  ["there is redaction and no mirror", { redact: ["sk-\\d+"] }, () => ({})],
])("a turn that goes on is shown its calls though %s", async (_, settings, hostOf) => {
  const rig = await harnessRig({
    settings,
    script: [runs("echo once"), UNEXPLAINED, says("Done")],
  });
  expect((await rig.run("The task", hostOf(rig))).text).toBe("Done");
  expect(["The task", "echo once"].map(rig.count)).toEqual([1, 1]);
});

test("an ephemeral thread that is the only copy is given up only when its failure repeats", async () => {
  const rig = await harnessRig({ script: [says("Noted"), UNEXPLAINED, says("Still")] });
  const say = (input) => rig.run(input, { ephemeral: true });
  const { threadId } = await say("The word is heron");
  await say("Two");
  expect(await say("Three")).toMatchObject({ text: "Still", threadId });
  rig.model.whenever(holds("heron"), UNEXPLAINED);
  rig.model.otherwise(says("Anew"));
  expect([(await say("Four")).status, (await say("Five")).text]).toEqual(["failed", "Anew"]);
});

test("a Stop before the model answers undoes the move", async () => {
  const rig = await talkedTo();
  rig.model.script(UNEXPLAINED, waits());
  const turn = rig.start(["Look", picture(1)], rig.mirrored());
  await asked(rig, 3);
  await turn.interrupt();
  expect(await rig.say("Again")).toMatchObject({ threadId: rig.threadId, notices: [] });
  expect(rig.last().images).toHaveLength(1);
});
