// The operator's agent, with its tools, files and plugins, in the real gateway on the real Codex.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  calls,
  callsDirectly,
  callsMcp,
  patches,
  PIXEL_PNG,
  plans,
  runs,
  says,
  stubMcpServer,
  thinks,
  waits,
} from "@codex-harness/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { MODELS, startGateway } from "../test/gateway.ts";

const FILES = {
  "SOUL.md": "Speak like a pirate.",
  "MEMORY.md": "The owner likes tea.",
  "AGENTS.md": "The project's own rules.",
  "skills/tides/SKILL.md": "---\nname: tides\ndescription: Tide tables\n---\nAsk the moon.",
};

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { env, root, cwd }) {
      env.HOOK_LOG = join(root, "hooks.jsonl");
      mkdirSync(join(cwd, "skills/tides"), { recursive: true });
      for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
      config.agents.entries = {
        main: { default: true, workspace: cwd, heartbeat: { every: "3650d", target: "none" } },
        plain: { workspace: cwd, model: `openai/${MODELS.plain}` },
        limited: { workspace: cwd, tools: { deny: ["exec", "write", "apply_patch", "edit"] } },
        listed: {
          workspace: cwd,
          model: `openai/${MODELS.plain}`,
          tools: { allow: ["ticket", "read"] },
        },
        boxed: {
          workspace: cwd,
          sandbox: { mode: "all", backend: "test-box", workspaceAccess: "rw" },
        },
        messenger: { workspace: cwd, tools: { profile: "messaging" } },
      };
      const { command, args } = stubMcpServer();
      config.mcp = {
        servers: {
          stub: {
            command,
            args,
            toolFilter: { exclude: ["read"] },
            codex: { agents: ["main", "limited"] },
          },
        },
      };
      config.plugins.entries["codex-harness"].config = {
        appServer: { args: ["app-server", "-c", "tools.update_plan.enabled=true"] },
      };
      config.plugins.allow.push("test-agent");
      // With a memory plugin the model is told to search MEMORY.md, and is not given its text.
      config.plugins.slots = { memory: "none", contextEngine: "test-agent" };
      config.plugins.load.paths.push(join(import.meta.dirname, "../test/agent-plugin"));
      config.plugins.entries["test-agent"] = {
        enabled: true,
        hooks: { allowConversationAccess: true },
      };
    },
  });
  gateway.model.otherwise(says("Done"));
});
afterAll(() => gateway?.close());

const last = () => gateway.model.requests.at(-1);
const count = (text) => JSON.stringify(last().body).split(text).length - 1;
const uses = (name, args) => calls(name, args, "openclaw");
const hooksOf = (session) =>
  readFileSync(join(gateway.root, "hooks.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ sessionKey }) => sessionKey === session)
    .map(({ hook, detail = "" }) => `${hook} ${detail}`.trim());
const soon = (read) => expect.poll(read, { timeout: 30_000 });

describe.each(["main", "plain"])("for the agent %s", (agent) => {
  test("a host tool runs through middleware, and a plugin sees each hook once, on a first turn and a warm one", async () => {
    const session = `agent:${agent}:tools`;
    const expected = [];
    for (const id of [1, 2]) {
      gateway.model.script(uses("ticket", { id }), runs("true"));
      expect((await gateway.chat(session, "Go")).text).toBe("Done");
      expect(last().toolOutputs.at(-2)).toContain(`Ticket ${id} of ${session} (checked)`);
      expected.push(
        ..."before_prompt_build llm_input before_agent_finalize llm_output agent_end commitTurn".split(
          " ",
        ),
        ...["before_tool_call", "after_tool_call", "tool_result_persist"].flatMap((hook) => [
          `${hook} ticket`,
          `${hook} exec`,
        ]),
        ..."user assistant toolResult assistant toolResult assistant"
          .split(" ")
          .map((role) => `before_message_write ${role}`),
      );
      await soon(() => hooksOf(session).toSorted()).toEqual(expected.toSorted());
    }
  });
});

test("a command can write the workspace, but not the gateway's state or a plugin folder", async () => {
  const attempts = [
    "touch written",
    `test -w ${gateway.state}/openclaw.json`,
    `touch ${gateway.state}/new`,
    "mkdir -p .openclaw/extensions/new",
  ];
  const script = attempts.map((line, index) => `${line} && echo could-${index}`);
  gateway.model.script(runs(script.join("; ")), says("Done"));
  await gateway.chat("agent:plain:protected", "Go");
  expect(last().toolOutputs[0].match(/could-\d/g)).toEqual(["could-0"]);
});

test("a plugin can block a host tool, and keep a reply out of the history", async () => {
  gateway.model.script(uses("ticket", { id: 13 }), says("Off the record"));
  expect((await gateway.chat("agent:main:blocked", "Go")).text).toBe("Off the record");
  expect(last().toolOutputs[0]).toContain("Unlucky");
  expect((await gateway.history("agent:main:blocked")).join()).not.toContain("Off the record");
});

test("the model has the persona, memory, skills and plugins' text once, and an edit on the next turn", async () => {
  const session = "agent:main:main";
  await gateway.chat(session, "One");
  const { threadId } = last();
  await gateway.chat(session, "Two");
  const once = [
    "like a pirate",
    "likes tea",
    "own rules",
    "Tide tables",
    "Rule from a plugin",
    "Note from the engine",
    "Use /ship.",
  ];
  expect(Object.fromEntries(once.map((text) => [text, count(text)]))).toEqual(
    Object.fromEntries(once.map((text) => [text, 1])),
  );
  expect(count("For other runtimes")).toBe(0);
  expect(last().messages("user").at(-1)).toMatch(/^Context from a plugin[^]*Two$/);
  writeFileSync(join(gateway.cwd, "SOUL.md"), "Speak like a judge.");
  await gateway.chat(session, "Three");
  expect([last().threadId, count("like a judge")]).toEqual([threadId, 1]);
});

test("a context engine can replace the history", async () => {
  await gateway.chat("agent:main:engine", "The word is heron");
  await gateway.chat("agent:main:engine", "Now summarised");
  expect([count("engine's gist"), count("heron")]).toEqual([1, 0]);
});

test("the image in a tool's result goes along to a new thread", async () => {
  const session = "agent:plain:photo";
  gateway.model.script(calls("ticket", { id: 99 }, "openclaw"));
  await gateway.chat(session, "Go");
  const { threadId, images } = last();
  expect(images).toHaveLength(1);
  for (const message of ["/cx detach", "Again"]) await gateway.chat(session, message);
  expect([last().threadId === threadId, last().images]).toEqual([false, images]);
});

test("the engine's projection keeps the attachments of the messages in it", async () => {
  const session = "agent:main:annotated";
  const attachments = [{ type: "image", mimeType: "image/png", content: PIXEL_PNG }];
  await gateway.chat(session, "Look", { attachments });
  const { threadId, images } = last();
  await gateway.chat(session, "Now annotated");
  expect([last().threadId === threadId, last().images]).toEqual([false, images]);
});

test("a configured MCP server is there for its agents, less its filtered tools", async () => {
  const script = () =>
    gateway.model.script(
      callsMcp("stub", "echo", { text: "Echoed" }),
      callsMcp("stub", "read", { path: join(gateway.cwd, "MEMORY.md") }),
    );
  script();
  await gateway.chat("agent:main:mcp", "Go");
  expect(last().toolOutputs).toEqual([
    expect.stringContaining("Echoed"),
    expect.not.stringContaining("tea"),
  ]);
  script();
  await gateway.chat("agent:plain:mcp", "Go");
  expect(last().toolOutputs.join()).not.toContain("Echoed");
});

test("reasoning, tools and waits are shown as they happen, and tools stay in the history", async () => {
  const sessionKey = "agent:main:live";
  const events = [];
  const listen = (event) => event.sessionKey === sessionKey && events.push(event);
  gateway.frames.on("agent", listen);
  onTestFinished(() => void gateway.frames.off("agent", listen));
  gateway.model.script([thinks("Pondering"), runs("echo out")], plans({ Look: "in_progress" }));
  await gateway.chat(sessionKey, "Go");
  const dataOf = (name) => events.filter(({ stream }) => stream === name).map(({ data }) => data);
  expect(dataOf("thinking")).toMatchObject([{ text: "Pondering" }]);
  expect(dataOf("tool")).toMatchObject([
    { phase: "start", name: "exec", args: { command: "echo out" } },
    { phase: "result", isError: false },
  ]);
  expect(dataOf("plan")).toMatchObject([{ steps: [{ step: "Look", status: "in_progress" }] }]);
  expect(dataOf("codex_app_server.waiting")).toContainEqual({ on: "tool" });
  expect(await gateway.history(sessionKey)).toEqual([
    "user: Go",
    "assistant: ",
    "toolResult: out\n",
    "assistant: Done",
  ]);
});

test("a heartbeat answers through its tool, on the chat's thread", async () => {
  await gateway.chat("agent:main:main", "Hello");
  const { threadId } = last();
  gateway.model.script(
    callsDirectly(
      "heartbeat_respond",
      { outcome: "no_change", notify: false, summary: "All quiet" },
      "openclaw_direct",
    ),
    [],
  );
  const beats = [];
  gateway.frames.once("heartbeat", (event) => beats.push(event));
  await gateway.rpc("wake", { mode: "now", text: "Check" });
  await soon(() => beats).toMatchObject([{ status: "ok-token", preview: "All quiet" }]);
  expect([last().threadId, count("This turn is a heartbeat")]).toEqual([threadId, 1]);
  expect((await gateway.history("agent:main:main")).at(-1)).toBe("assistant: Done");
});

test("a light cron run has no persona and no project docs", async () => {
  const { id } = await gateway.rpc("cron.add", {
    name: "light",
    agentId: "main",
    schedule: { kind: "every", everyMs: 864e5 },
    sessionTarget: "isolated",
    delivery: { mode: "none" },
    payload: { kind: "agentTurn", message: "A light job", lightContext: true },
  });
  await gateway.rpc("cron.run", { id, mode: "force" });
  await soon(() => count("A light job")).toBe(1);
  expect([count("Speak like"), count("own rules")]).toEqual([0, 0]);
});

describe("a restricted turn", () => {
  async function tryEverything(session, prompt = "Go") {
    const marker = join(gateway.cwd, "marker");
    const attempts = [
      runs("touch marker"),
      uses("exec", { command: "touch marker" }),
      patches("*** Add File: marker\n+x"),
      callsMcp("stub", "write", { path: marker }),
    ];
    gateway.model.script(...attempts, uses("ticket", { id: 1 }));
    expect((await gateway.chat(session, prompt)).text).toBe("Done");
    expect(existsSync(marker)).toBe(false);
    return last().toolOutputs.at(-1);
  }

  test.each(["limited", "listed"])(
    "of the agent %s has its allowed tools, and none of Codex's",
    async (agent) => {
      expect(await tryEverything(`agent:${agent}:main`)).toContain("Ticket 1");
      gateway.model.script(uses("read", { path: "MEMORY.md" }));
      await gateway.chat(`agent:${agent}:main`, "Read");
      expect(last().toolOutputs.at(-1)).toContain("likes tea");
    },
  );

  test("under a profile with no shell has none", () => tryEverything("agent:messenger:main"));

  test("in the gateway's sandbox runs its commands there alone", async () => {
    await tryEverything("agent:boxed:main");
    expect(last().toolOutputs[1]).toContain("In the box: touch marker");
  });

  test("that a hook narrows loses what its thread had before", async () => {
    await gateway.chat("agent:main:narrow", "Hello");
    expect(await tryEverything("agent:main:narrow", "Go narrowly")).toContain("Ticket 1");
  });

  test("in a read-only session writes nothing", async () => {
    await gateway.chat("agent:main:reader", "Hello");
    await gateway.rpc("sessions.patch", { key: "agent:main:reader", permissionMode: "read-only" });
    await tryEverything("agent:main:reader");
  });
});

test("a conversation that began on another runtime goes on, and what is said there later is added", async () => {
  const key = "agent:main:switch";
  const on = (agentRuntime) =>
    gateway.rpc("sessions.patch", { key, model: `openai/${MODELS.code}`, agentRuntime });
  for (const word of ["heron", "egret"]) {
    await on("openclaw");
    await gateway.chat(key, `The word is ${word}`);
    expect(count("You are Codex")).toBe(0);
    await gateway.rpc("sessions.patch", { key, model: null, agentRuntime: null });
    await gateway.chat(key, "Which word?");
    await gateway.chat(key, "Again");
    expect(["You are Codex", "is heron", `is ${word}`].map(count)).toEqual([1, 1, 1]);
  }
});

test("messages sent during a turn steer it, in order", async () => {
  const sessionKey = "agent:main:steer";
  const send = (message) =>
    gateway.rpc("chat.send", { sessionKey, message, idempotencyKey: crypto.randomUUID() });
  const unfinished = says(["Well", "?"], { midway: waits() });
  gateway.model.script(unfinished, unfinished, says("All three"));
  const first = gateway.chat(sessionKey, "First");
  await gateway.model.nextRequest();
  for (const message of ["Second", "Third"])
    await Promise.all([gateway.model.nextRequest(), send(message)]);
  expect((await first).text).toBe("All three");
  expect(
    last()
      .messages("user")
      .join()
      .match(/First|Second|Third/g),
  ).toEqual(["First", "Second", "Third"]);
  expect(await gateway.history(sessionKey)).toEqual([
    "user: First",
    "user: Second",
    "user: Third",
    "assistant: All three",
  ]);
});

test("a whole answer that a steer follows is in the history once, before the next", async () => {
  const sessionKey = "agent:main:answered";
  gateway.model.script([says("First answer"), waits()], says("Second answer"));
  const first = gateway.chat(sessionKey, "One");
  await gateway.model.nextRequest();
  await gateway.rpc("chat.send", {
    sessionKey,
    message: "Two",
    idempotencyKey: crypto.randomUUID(),
  });
  expect((await first).text).toBe("Second answer");
  await gateway.chat(sessionKey, "Three");
  expect((await gateway.history(sessionKey)).filter((line) => line.includes("answer"))).toEqual([
    "assistant: First answer",
    "assistant: Second answer",
  ]);
});

test("a steer that a timed-out turn never read is the next turn", async () => {
  const sessionKey = "agent:plain:late";
  await gateway.chat(sessionKey, "Hello");
  // In the plain tool style, a steer waits behind a running tool.
  gateway.model.script(runs("touch began; sleep 60", { yieldMs: 30_000 }), says("Late answer"));
  const first = gateway.chat(sessionKey, "Go", { timeoutMs: 8000 });
  await soon(() => existsSync(join(gateway.cwd, "began"))).toBe(true);
  await gateway.rpc("chat.send", {
    sessionKey,
    message: "Afterthought",
    idempotencyKey: crypto.randomUUID(),
  });
  expect((await first).text).not.toBe("Late answer");
  await soon(() => gateway.history(sessionKey)).toContain("assistant: Late answer");
  expect(count("Afterthought")).toBe(1);
});

test("eight sessions at once keep their text and tools apart", async () => {
  const sessions = Array.from(
    { length: 8 },
    (_, index) => `agent:${index % 2 ? "main" : "plain"}:crowd-${index}`,
  );
  gateway.model.otherwise((reply) => {
    const [output] = reply.request.toolOutputs;
    return reply.play(
      output
        ? says(/Ticket.*\)/.exec(output)[0])
        : uses("ticket", { id: Number(reply.request.messages("user").at(-1).at(-1)) }),
    );
  });
  onTestFinished(() => gateway.model.otherwise(says("Done")));
  const replies = await Promise.all(
    sessions.map((session, index) => gateway.chat(session, `Number ${index}`)),
  );
  expect(replies.map(({ text }) => text)).toEqual(
    sessions.map((session, index) => `Ticket ${index} of ${session} (checked)`),
  );
});
