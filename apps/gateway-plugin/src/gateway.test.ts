// The packed plugin in the real gateway, on the real Codex. Only the model is scripted.
import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { cutsStream, PIXEL_PNG, rejects, runs, says, uses, waits } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { API_KEY, startGateway } from "../test/gateway.ts";

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { cwd }) {
      config.agents.entries = {
        main: { default: true },
        careful: { workspace: cwd, tools: { exec: { mode: "deny" } } },
      };
      config.agents.entries.main.workspace = cwd;
    },
  });
});
afterAll(() => gateway?.close());

const lastRequest = () => gateway.model.requests.at(-1);

test("a turn is streamed, is in the history once, and goes on in the same thread after a restart", async () => {
  const session = "agent:main:main";
  const streamed = Promise.withResolvers();
  gateway.model.script([
    says("Thinking aloud", { phase: "commentary" }),
    says(["Hello ", "there"], { midway: waits(streamed.promise) }),
  ]);
  const first = await gateway.chat(session, "The word is heron", {
    onEvent: ({ state }) => state === "delta" && streamed.resolve(),
  });
  expect(first).toMatchObject({ state: "final", text: "Hello there" });
  expect(lastRequest().headers.authorization).toBe(`Bearer ${API_KEY}`);
  const { threadId } = lastRequest();

  await gateway.stop();
  const left = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(gateway.model.url));
  // On a busy machine, Codex may end a moment after the gateway.
  await expect
    .poll(left, { timeout: 10_000 })
    .toEqual([])
    .finally(() => gateway.start());
  gateway.model.script(says("Heron"));
  expect((await gateway.chat(session, "Which word?")).text).toBe("Heron");
  expect(lastRequest().threadId).toBe(threadId);
  expect(
    lastRequest()
      .messages("user")
      .filter((text) => text.includes("The word is heron")),
  ).toHaveLength(1);
  expect(await gateway.history(session)).toEqual([
    "user: The word is heron",
    "assistant: Hello there",
    "user: Which word?",
    "assistant: Heron",
  ]);
});

test("the agent's key is masked in the reply and in the history", async () => {
  const sessionKey = "agent:main:secret";
  gateway.model.script(runs(`echo ${API_KEY}`), says([API_KEY.slice(0, 5), API_KEY.slice(5)]));
  expect((await gateway.chat(sessionKey, "Print the key")).text).toBe("[redacted]");
  const history = JSON.stringify(await gateway.rpc("chat.history", { sessionKey }));
  expect([history.includes("echo [redacted]"), history.includes(API_KEY)]).toEqual([true, false]);
});

test.each(["/new", "/reset"])("%s drops the thread", async (command) => {
  const sessionKey = `agent:main:${command.slice(1)}`;
  gateway.model.script(says("1"), says("2"));
  await gateway.chat(sessionKey, "The word is heron");
  await gateway.chat(sessionKey, command);
  expect((await gateway.chat(sessionKey, "Again")).text).toBe("2");
  expect(JSON.stringify(lastRequest().body)).not.toContain("heron");
});

test("a retried stream leaves one reply, with its usage", async () => {
  const sessionKey = "agent:main:retry";
  gateway.model.script(says(["A long first ", "try"], { midway: cutsStream() }), [
    uses({ input: 1000, cached: 800, cacheWrite: 150 }),
    says("Short"),
  ]);
  expect((await gateway.chat(sessionKey, "Hi")).text).toBe("Short");
  const { messages } = await gateway.rpc("chat.history", { sessionKey });
  expect(messages).toMatchObject([
    { role: "user" },
    { content: [{ text: "Short" }], usage: { input: 50, cacheRead: 800, cacheWrite: 150 } },
  ]);
});

test("two final answers are both in the reply, and in the history once", async () => {
  const session = "agent:main:twice";
  gateway.model.script([says("First"), says("Second")]);
  expect((await gateway.chat(session, "Hi")).text).toBe("First\n\nSecond");
  expect(await gateway.history(session)).toEqual(["user: Hi", "assistant: First\n\nSecond"]);
});

test("an image reaches the model", async () => {
  gateway.model.script(says("A dot"));
  await gateway.chat("agent:main:image", "Look", {
    attachments: [
      { type: "image", mimeType: "image/png", fileName: "dot.png", content: PIXEL_PNG },
    ],
  });
  expect(JSON.stringify(lastRequest().body.input)).toContain("input_image");
});

test("Codex's shell works in the workspace, and sees none of the gateway's secrets", async () => {
  gateway.model.script(runs("touch made; env"), says("Done"));
  expect((await gateway.chat("agent:main:shell", "Go")).text).toBe("Done");
  expect(existsSync(join(gateway.cwd, "made"))).toBe(true);
  expect(lastRequest().toolOutputs[0]).toContain("PATH=");
  expect(lastRequest().toolOutputs[0]).not.toContain("canary");
});

test("Stop ends the turn, and the session goes on", async () => {
  const sessionKey = "agent:main:stop";
  gateway.model.script(waits(), says("Back"));
  const [stopped] = await Promise.all([
    gateway.chat(sessionKey, "Go"),
    gateway.model.nextRequest().then(() => gateway.rpc("chat.abort", { sessionKey })),
  ]);
  expect(stopped.state).toBe("aborted");
  expect((await gateway.chat(sessionKey, "Well?")).text).toBe("Back");
});

test("a failure is shown with the provider's message, and a turn that had effects is not run again", async () => {
  const before = gateway.model.requests.length;
  // The harness tries an unexplained refusal once more, on a new thread that has the call.
  const refusal = rejects(400, { message: "The moon is wrong" });
  gateway.model.script(runs("echo once >> moon.log"), refusal, refusal);
  expect((await gateway.chat("agent:main:failure", "Go")).state).toBe("error");
  expect(await gateway.history("agent:main:failure")).toContainEqual(
    expect.stringContaining("The moon is wrong"),
  );
  expect(gateway.model.requests.length - before).toBe(3);
  expect(lastRequest().toolOutputs).toHaveLength(1);
  expect(readFileSync(join(gateway.cwd, "moon.log"), "utf8")).toBe("once\n");
});

test("an agent that may not exec has no shell through Codex", async () => {
  gateway.model.script(runs("touch marker"), says("Could not"));
  expect((await gateway.chat("agent:careful:main", "Go")).text).toBe("Could not");
  expect(existsSync(join(gateway.cwd, "marker"))).toBe(false);
});

test("/codex gets a pointer to /cx, and no model call", async () => {
  const before = gateway.model.requests.length;
  expect((await gateway.chat("agent:main:pointer", "/codex status")).text).toContain("Use /cx");
  expect(gateway.model.requests).toHaveLength(before);
});

test("what /cx rewinds or resumes holds on the session's next thread too", async () => {
  const [first, second] = ["agent:main:giver", "agent:main:taker"];
  gateway.model.script(...["1", "2", "3", "4"].map((text) => says(text)));
  await gateway.chat(first, "The word is heron");
  const { threadId } = lastRequest();
  await gateway.chat(second, "The word is egret");
  await gateway.chat(second, `/cx resume ${threadId}`);
  await gateway.chat(second, "The word is stork");
  for (const command of ["/cx rewind", "/cx detach", "Which words?"])
    await gateway.chat(second, command);
  expect(lastRequest().threadId).not.toBe(threadId);
  expect(
    lastRequest()
      .messages("user")
      .join()
      .match(/heron|egret|stork/g),
  ).toEqual(["heron"]);
});

test("the gateway's status and trajectory have the turn", async () => {
  gateway.model.script([uses({ input: 27_000, output: 200 }), says("Counted")]);
  await gateway.chat("agent:main:usage", "Hi");
  expect((await gateway.chat("agent:main:usage", "/status")).text).toMatch(/27k[^]*Codex/);
  const sessions = join(gateway.state, "agents/main/agent/openclaw-agent.sqlite");
  using database = new DatabaseSync(sessions, { readOnly: true });
  expect(
    JSON.stringify(database.prepare("SELECT * FROM trajectory_runtime_events").all()),
  ).toContain("Counted");
});

test("a message that was stopped is still carried to a new thread", async () => {
  const sessionKey = "agent:main:unanswered";
  gateway.model.script(waits(), says("Back"));
  await Promise.all([
    gateway.chat(sessionKey, "The word is heron"),
    gateway.model.nextRequest().then(() => gateway.rpc("chat.abort", { sessionKey })),
  ]);
  for (const message of ["/cx detach", "Which word?"]) await gateway.chat(sessionKey, message);
  expect(
    lastRequest()
      .messages("user")
      .join()
      .match(/heron|Which/g),
  ).toEqual(["heron", "Which"]);
});

test("an incognito session remembers its turns, and leaves none of them on disk", async () => {
  const { key } = await gateway.rpc("sessions.create", { agentId: "main", incognito: true });
  gateway.model.script(runs("echo incognito-$((6*7))"), says("incognito-reply"), says("Yes"));
  expect((await gateway.chat(key, "incognito-prompt")).text).toBe("incognito-reply");
  expect((await gateway.chat(key, "Do you remember?")).text).toBe("Yes");
  const said = /incognito-(prompt|42|reply)/g;
  expect(JSON.stringify(gateway.model.requests.at(-1).body).match(said)).toHaveLength(3);

  // An ordinary turn after it shows where text goes, and that the writing has caught up.
  gateway.model.script(says("ordinary-reply"));
  await gateway.chat("agent:main:ordinary", "Hi");
  await expect
    .poll(() => filesWith(/ordinary-reply/).join(), { timeout: 20_000 })
    .toMatch(/^(?=.*rollout)(?=.*trajectories)/);
  expect(filesWith(said)).toEqual([]);
});

function filesWith(pattern) {
  const files = globSync("{agents,codex-harness}/**", {
    cwd: gateway.state,
    withFileTypes: true,
    exclude: ["**/node_modules"],
  })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return files.filter((file) => readFileSync(file, "latin1").match(pattern));
}

test("after kill -9 during a command, the chat gets one reply unasked, and the command ran once", async () => {
  const session = "agent:main:killed";
  const command = "echo once >> runs.log; sleep 60";
  const runsLog = join(gateway.cwd, "runs.log");
  gateway.model.script(runs(command, { yieldMs: 30_000 }), says("Recovered"));
  await gateway.rpc("chat.send", { sessionKey: session, message: "Go", idempotencyKey: "killed" });
  await expect.poll(() => existsSync(runsLog), { timeout: 30_000 }).toBe(true);
  const before = lastRequest();

  await gateway.stop("SIGKILL");
  await gateway.start();
  await expect
    .poll(() => gateway.history(session), { timeout: 45_000, interval: 250 })
    .toContain("assistant: Recovered");
  const { messages } = await gateway.rpc("chat.history", { sessionKey: session });
  expect(messages.flatMap(({ content }) => content)).toContainEqual(
    expect.objectContaining({ type: "toolCall", arguments: expect.objectContaining({ command }) }),
  );
  expect((await gateway.history(session)).filter((line) => /^assistant: ./.test(line))).toEqual([
    expect.stringContaining("The previous turn was cut off"),
    "assistant: Recovered",
  ]);
  expect(gateway.model.requests.at(-2)).toBe(before);
  expect([lastRequest().threadId, lastRequest().extends(before)]).toEqual([before.threadId, true]);
  expect(JSON.stringify(lastRequest().body.input)).toContain(command);
  expect(readFileSync(runsLog, "utf8")).toBe("once\n");
}, 120_000);
