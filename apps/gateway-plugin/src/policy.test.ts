// Another plugin's policy, and the gateway's approvers, over Codex's own tools in the real gateway.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { asks, judges, patches, runs, says, spawns } from "@codex-harness/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { MODELS, startGateway } from "../test/gateway.ts";

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { env, root, cwd }) {
      env.HOOK_LOG = join(root, "hooks.jsonl");
      config.agents.entries = {
        main: { default: true, workspace: cwd },
        plain: { workspace: cwd, model: `openai/${MODELS.plain}` },
        // Under this exec mode, what leaves the sandbox goes to a person and not to the reviewer.
        careful: { workspace: cwd, tools: { exec: { mode: "ask" } } },
      };
      config.plugins.allow.push("test-policy");
      config.plugins.load.paths.push(join(import.meta.dirname, "../test/policy-plugin"));
      config.plugins.entries["test-policy"] = {
        enabled: true,
        hooks: { allowConversationAccess: true },
      };
      config.plugins.entries["codex-harness"].config = {
        redact: ["sk-live-\\d+"],
        appServer: { sandbox: "read-only" },
      };
    },
  });
});
afterAll(() => gateway?.close());

const outputs = (caller = "main") =>
  gateway.model.requests.findLast((request) => request.caller === caller).toolOutputs;
const hooksOf = (session) =>
  readFileSync(join(gateway.root, "hooks.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ sessionKey }) => sessionKey === session);

function collect(name, react = () => {}) {
  const seen = [];
  const listener = (event) => (seen.push(event), react(event));
  gateway.frames.on(name, listener);
  onTestFinished(() => void gateway.frames.off(name, listener));
  return seen;
}
const answerApprovals = (...decisions) =>
  collect(
    "plugin.approval.requested",
    ({ id }) => void gateway.rpc("plugin.approval.resolve", { id, decision: decisions.shift() }),
  );

describe.each([
  ["main", "code"],
  ["plain", "plain"],
])("for the agent %s, in the %s tool style", (agent, toolStyle) => {
  test("a command is blocked, rewritten, held and redacted, on a first turn and a warm one", async () => {
    const prompts = answerApprovals("deny", "allow-once", "deny", "allow-once");
    const commands = [
      "echo blocked",
      "echo crashed",
      "echo original",
      "echo held 1",
      "echo held 2",
      "echo sk-live-$((6*7))",
    ];
    for (const _ of ["first", "warm"]) {
      gateway.model.script(...commands.map((command) => runs(command)), says("Done"));
      expect((await gateway.chat(`agent:${agent}:rules`, "Go")).text).toBe("Done");
      const told = [
        /blocked by PreToolUse.*Not here/,
        /blocked by PreToolUse/,
        /rewritten/,
        /blocked by PreToolUse/,
        /^(?![^]*PreToolUse)[^]*held 2/,
        /\[redacted\]/,
      ];
      expect(outputs().slice(-6)).toEqual(told.map((pattern) => expect.stringMatching(pattern)));
    }
    expect(prompts).toHaveLength(4);
    expect(gateway.model.requests.at(-1).toolStyle).toBe(toolStyle);
    expect(JSON.stringify(gateway.model.requests)).not.toContain("sk-live-42");
  });

  test("a sub-agent is under the policy until it ends", async () => {
    gateway.model.script(spawns("Help"), says("Done"));
    gateway.model.scriptFor("subAgent", runs("sleep 0.5"), runs("echo blocked"), says("Child"));
    expect((await gateway.chat(`agent:${agent}:child`, "Go")).text).toBe("Done");
    expect(outputs("subAgent").at(-1)).toContain("Not here");
  });
});

test("each hook fires once, and Codex's own hook runs are events", async () => {
  const session = "agent:main:once";
  const events = collect("agent");
  gateway.model.script(runs("echo hi"), says("Done"));
  await gateway.chat(session, "Go");
  await expect
    .poll(() => hooksOf(session).map(({ hook }) => hook))
    .toEqual([
      "llm_input",
      "before_tool_call",
      "after_tool_call",
      "before_agent_finalize",
      "llm_output",
      "agent_end",
    ]);
  const call = { toolName: "exec", params: { command: "echo hi" } };
  expect(hooksOf(session).slice(1, 3)).toMatchObject([call, call]);
  expect(events).toContainEqual(
    expect.objectContaining({
      stream: "codex_app_server.hook",
      data: expect.objectContaining({ eventName: "preToolUse" }),
    }),
  );
});

test("a rejected draft is neither the reply nor in the history", async () => {
  gateway.model.script(says("Draft"), says("Final"));
  expect((await gateway.chat("agent:main:revise", "Go")).text).toBe("Final");
  expect(await gateway.history("agent:main:revise")).toEqual(["user: Go", "assistant: Final"]);
});

test("the reviewer's verdict is an event", async () => {
  const events = collect("agent");
  gateway.model.script(runs("touch bold", { escalate: "It must" }), says("Done"));
  gateway.model.scriptFor("guardian", judges("deny", "Too bold"));
  await gateway.chat("agent:main:guardian", "Go");
  expect(events.find(({ stream }) => stream === "codex_app_server.guardian").data).toMatchObject({
    status: "denied",
    rationale: "Too bold",
  });
});

test("Codex's own request reaches the approvers with its diff, and one too long to show is refused", async () => {
  const prompts = answerApprovals("allow-always", "deny");
  const adds = (name, text) => patches(`*** Add File: ${name}\n+${text}`);
  gateway.model.script(
    adds("short", "hello"),
    adds("long", `${"x".repeat(600)} end`),
    adds("huge", "x".repeat(20_000)),
    says("Done"),
  );
  expect((await gateway.chat("agent:careful:patch", "Go")).text).toBe("Done");
  expect(prompts.map(({ request }) => request)).toMatchObject([
    { toolName: "apply_patch", description: expect.stringContaining("+hello") },
    { description: expect.stringContaining("CUT SHORT"), detail: expect.stringContaining("x end") },
  ]);
  expect(["short", "long", "huge"].filter((name) => existsSync(join(gateway.cwd, name)))).toEqual([
    "short",
  ]);
});

test("eight sessions at once each get their own approval, and its answer", async () => {
  const names = Array.from({ length: 8 }, (_, index) => `crowd-${index}`);
  const allowed = (name) => /[0-3]$/.test(name);
  const prompts = collect("plugin.approval.requested");
  gateway.model.otherwise((reply) => {
    const [name] = /crowd-\d/.exec(reply.request.messages("user").at(-1));
    const [output] = reply.request.toolOutputs;
    return reply.play(
      output
        ? says(output.includes("blocked") ? "Refused" : `Ran ${name}`)
        : runs(`echo held ${name}`),
    );
  });
  const turns = names.map((name, index) =>
    gateway.chat(`agent:${index % 2 ? "main" : "plain"}:${name}`, name),
  );
  while (prompts.length < 8) await once(gateway.frames, "plugin.approval.requested");
  for (const { id, request } of prompts.toReversed()) {
    const name = request.sessionKey.split(":").at(-1);
    expect(request.description).toContain(`echo held ${name}`);
    await gateway.rpc("plugin.approval.resolve", {
      id,
      decision: allowed(name) ? "allow-once" : "deny",
    });
  }
  expect((await Promise.all(turns)).map(({ text }) => text)).toEqual(
    names.map((name) => (allowed(name) ? `Ran ${name}` : "Refused")),
  );
});

test("Stop takes down Codex's own request", async () => {
  await stopsWithPromptOpen("agent:careful:stop", patches("*** Add File: stopped\n+hi"));
  expect(existsSync(join(gateway.cwd, "stopped"))).toBe(false);
});

test("a question is asked in the chat, and the next message answers it", async () => {
  const session = "agent:main:question";
  gateway.model.script(asks("Which colour?", ["Red", "Blue"]), says("Blue it is"));
  const turn = gateway.chat(session, "Go");
  await once(gateway.frames, "question.requested");
  await gateway.rpc("chat.send", {
    sessionKey: session,
    message: "Blue",
    idempotencyKey: crypto.randomUUID(),
  });
  expect((await turn).text).toBe("Blue it is");
  expect(outputs()[0]).toContain("Blue");
  expect(gateway.model.requests.at(-1).messages("user").join()).not.toContain("Blue");
});

test("Stop takes down a policy's request", async () => {
  await stopsWithPromptOpen("agent:main:stop", runs("echo held"));
});

test("with no approver connected, both kinds of request are denied at once and the turn goes on", async () => {
  await gateway.redial({ approver: false });
  onTestFinished(() => gateway.redial({ approver: true }));
  gateway.model.script(
    patches("*** Add File: unseen\n+hi"),
    says("Done"),
    runs("echo held"),
    says("Done"),
  );
  expect((await gateway.chat("agent:careful:nobody", "Go")).text).toBe("Done");
  expect((await gateway.chat("agent:main:nobody", "Go")).text).toBe("Done");
  expect([existsSync(join(gateway.cwd, "unseen")), outputs()[0]]).toEqual([
    false,
    expect.stringContaining("blocked"),
  ]);
});

async function stopsWithPromptOpen(sessionKey, step) {
  const open = async () => JSON.stringify(await gateway.rpc("plugin.approval.list", {}));
  gateway.model.script(step);
  const turn = gateway.chat(sessionKey, "Go");
  const [{ id }] = await once(gateway.frames, "plugin.approval.requested");
  expect(await open()).toContain(id);
  await gateway.rpc("chat.abort", { sessionKey });
  expect((await turn).state).toBe("aborted");
  await expect.poll(open, { timeout: 10_000 }).not.toContain(id);
}
