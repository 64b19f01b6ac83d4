// Work outside a turn, in the real gateway: /cx, compaction, and the end of a session's thread.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "@codex-harness/commands";
import { writePluginManifests } from "@codex-harness/gateway-rig";
import { openSessions } from "@codex-harness/sessions";
import { compacts, reviews, runs, says, uses } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { API_KEY, startGateway } from "../test/gateway.ts";
import { compact } from "./compact.ts";

const COMPACTION_LOGGER = `import { appendFileSync } from "node:fs";
export default { id: "logger", register(api) {
  for (const hook of ["before_compaction", "after_compaction"])
    api.on(hook, (_, { sessionKey }) => appendFileSync(process.env.HOOK_LOG, JSON.stringify({ hook, sessionKey }) + "\\n"));
} };`;

function writeLogger(folder) {
  writePluginManifests(folder, "logger");
  writeFileSync(join(folder, "index.js"), COMPACTION_LOGGER);
  return folder;
}

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { env, root, cwd }) {
      env.HOOK_LOG = join(root, "hooks.jsonl");
      config.models.providers.openai.models[0].contextWindow = 50_000;
      mkdirSync(join(root, "elsewhere"));
      config.agents.entries = {
        main: { default: true, workspace: cwd },
        elsewhere: { workspace: cwd, cwd: join(root, "elsewhere") },
        denied: { workspace: cwd, tools: { deny: ["exec"] } },
        minimal: { workspace: cwd, tools: { profile: "minimal" } },
        careful: { workspace: cwd, tools: { exec: { mode: "ask" } } },
        boxed: { workspace: cwd, sandbox: { mode: "all" } },
      };
      config.plugins.load.paths.push(
        join(import.meta.dirname, "../test/policy-plugin"),
        writeLogger(join(root, "logger")),
      );
      for (const id of ["test-policy", "logger"]) {
        config.plugins.allow.push(id);
        config.plugins.entries[id] = { enabled: true, hooks: { allowConversationAccess: true } };
      }
    },
  });
  gateway.model.otherwise(says("Noted"));
});
afterAll(() => gateway?.close());

const cx = async (key, words) => (await gateway.chat(key, `/cx ${words}`)).text;
const lastRequest = () => gateway.model.requests.at(-1);
const requestsBy = (caller) => gateway.model.requests.filter((each) => each.caller === caller);
const compactionHooks = (key) =>
  readFileSync(join(gateway.root, "hooks.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ hook, sessionKey }) => sessionKey === key && hook.endsWith("compaction"))
    .map(({ hook }) => hook);

/** Runs a turn, and resolves with its thread's id. */
async function talk(key, message = "Hi") {
  expect((await gateway.chat(key, message)).text).toBe("Noted");
  return lastRequest().threadId;
}

test("help lists every command, also after a word that is none", async () => {
  for (const words of ["", "help", "nonsense"]) {
    const text = await cx("agent:main:help", words);
    for (const { name } of COMMANDS) expect(text).toContain(`/cx ${name} `);
  }
  expect(await cx("agent:main:help", "reset that")).toContain("takes no argument");
});

test("the reports are of the agent's own Codex and the session's own thread", async () => {
  const key = "agent:main:reports";
  const threadId = await talk(key, "About herons");
  expect(await cx(key, "status")).toContain("agents/main/agent/codex-home");
  expect(await cx(key, "models")).toContain("gpt-5.5");
  expect(await cx(key, "account")).toMatch(/^account +apiKey/m);
  expect(await cx(key, "mcp")).toContain("No MCP servers.");
  expect(await cx(key, "skills")).toMatch(/No skills|system/);
  expect(await cx(key, "threads reports")).toContain(threadId);
  expect(await cx(key, "binding")).toContain(threadId);
  expect(await cx(key, "trace")).toContain("About herons");
  expect(await cx("agent:careful:reports", "threads")).toContain("No threads.");
});

test("rewind, detach, reset and resume decide where the next turn goes", async () => {
  const key = "agent:main:moves";
  const first = await talk(key, "Kept");
  await talk(key, "Regretted");
  expect(await cx(key, "rewind")).toContain("Regretted");
  expect(await talk(key)).toBe(first);
  expect(lastRequest().messages("user").join()).not.toContain("Regretted");

  expect(await cx(key, "detach")).toContain(first);
  const second = await talk(key);
  expect(await cx(key, "reset")).toContain("starts afresh");
  expect(new Set([first, second, await talk(key)]).size).toBe(3);

  expect(await cx("agent:main:new", `resume ${first}`)).toContain("now continues");
  expect(await talk("agent:main:new")).toBe(first);
});

test("a command works in the folder that the agent's turns work in", async () => {
  const key = "agent:elsewhere:main";
  await talk(key);
  const before = await cx(key, "binding");
  expect(before).toContain(join(gateway.root, "elsewhere"));
  expect(await cx(key, "rewind")).toContain("Dropped");
  expect(await cx(key, "binding")).toBe(before);
});

test("a sender who is not the owner sees their own binding, and nothing else", async () => {
  const secret = await talk("agent:main:private");
  await gateway.redial({ scopes: ["read", "write"] });
  onTestFinished(() => gateway.redial({}));
  const key = "agent:main:guest";
  const own = await talk(key);
  for (const { name } of COMMANDS.filter((command) => command.reach !== "session"))
    expect(await cx(key, name === "resume" ? `resume ${secret}` : name)).toContain(
      `Only the owner may use /cx ${name}.`,
    );
  expect(await cx(key, "binding")).toContain(own);
});

test("a model's fences and reply directives stay text", async () => {
  const key = "agent:main:markup";
  const image = join(gateway.cwd, "dot.svg");
  writeFileSync(image, '<svg xmlns="http://www.w3.org/2000/svg"/>');
  const words = `Look\n\`\`\`\nMEDIA:${image}\n[[reply_to_current]] [[audio_as_voice]] ![a](${image})\nEnd`;
  gateway.model.scriptFor("review", reviews(words));
  const { message } = await gateway.chat(key, "/cx review Look");
  expect(message.content).toEqual([{ type: "text", text: `\`\`\`\`\n${words}\n\`\`\`\`` }]);
});

test("another plugin's policy binds a review, which cannot write", async () => {
  const key = "agent:main:review";
  await talk(key);
  const commands = ["echo blocked", "echo held", "echo original", "touch marker"];
  gateway.model.scriptFor("review", ...commands.map((each) => runs(each)), reviews("Fine"));
  expect(await cx(key, "review Look")).toContain("Fine");
  expect(requestsBy("review").at(-1).toolOutputs).toEqual([
    expect.stringContaining("Not here"),
    expect.stringMatching(/blocked by/i),
    expect.stringContaining("rewritten"),
    expect.stringMatching(/read-only/i),
  ]);
  expect(existsSync(join(gateway.cwd, "marker"))).toBe(false);
});

// The gateway itself turns a message away first, if the harness says it cannot meet a restriction.
test.each([
  ["denied", {}, /tools are restricted|tool restrictions/],
  ["minimal", {}, /tools are restricted|tool restrictions/],
  ["careful", {}, /exec policy/],
  ["boxed", {}, /sandboxes it|outside the sandbox/],
  ["main", { permissionMode: "read-only" }, /exec policy|requires Full access/],
  ["main", { permissionMode: "workspace" }, /permission mode|requires Full access/],
])("the agent %s with %o is refused a review", async (agent, settings, reason) => {
  const key = `agent:${agent}:refused-${settings.permissionMode}`;
  const before = gateway.model.requests.length;
  await gateway.rpc("sessions.create", { key, ...settings });
  expect(await cx(key, "review Look").catch(String)).toMatch(reason);
  expect(gateway.model.requests).toHaveLength(before);
});

// This Codex has feedback disabled, so its refusal is the sign that an upload was asked for.
test("diagnostics needs its token, once, in the same session and on the same thread", async () => {
  const [key, other] = ["agent:main:feedback", "agent:main:bystander"];
  const threadId = await talk(key);
  await talk(other);
  async function offer() {
    const text = await cx(key, "diagnostics It broke");
    expect(text).not.toContain(threadId);
    return /diagnostics confirm \w+/.exec(text)[0];
  }
  await offer();
  expect(await cx(key, "diagnostics confirm 0123")).toContain("not valid");
  const confirm = await offer();
  expect(await cx(other, confirm)).toContain("not valid");
  expect(await cx(key, confirm)).toContain("feedback is disabled");
  expect(await cx(key, confirm)).toContain("not valid");
  const stale = await offer();
  await cx(key, "detach");
  await talk(key);
  expect(await cx(key, stale)).toContain("not valid");
});

test.each([
  ["slash", (key) => gateway.chat(key, "/compact")],
  ["rpc", (key) => gateway.rpc("sessions.compact", { key })],
  ["cx", (key) => cx(key, "compact")],
])("a compaction by %s is Codex's, and each hook fires once", async (name, ask) => {
  const key = `agent:main:compact-${name}`;
  const threadId = await talk(key);
  gateway.model.scriptFor("compaction", compacts(`Summary ${name}`));
  expect(JSON.stringify(await ask(key))).toMatch(/Compacted|"compacted":true/);
  expect(lastRequest()).toMatchObject({ caller: "compaction", threadId });
  expect(await talk(key)).toBe(threadId);
  expect(compactionHooks(key)).toEqual(["before_compaction", "after_compaction"]);
});

test("a context over the gateway's own budget neither compacts nor fails a turn", async () => {
  const sessionKey = "agent:main:large";
  const before = gateway.model.requests.length;
  const large = [uses({ input: 60_000 }), says("Noted")];
  gateway.model.script(large, large);
  const threadId = await talk(sessionKey);
  expect(await talk(sessionKey)).toBe(threadId);
  expect(gateway.model.requests).toHaveLength(before + 2);
  expect(compactionHooks(sessionKey)).toEqual([]);
});

test.each(["budget", "overflow"])(
  "a compaction for the gateway's %s is declined",
  async (trigger) => {
    expect(await compact(undefined, { trigger })).toMatchObject({ ok: true, compacted: false });
  },
);

test("the Control UI's rewind leaves the thread, unless the gateway refuses it", async () => {
  const sessionKey = "agent:main:rewound";
  const threadId = await talk(sessionKey, "Kept");
  await talk(sessionKey, "Regretted");
  await expect(gateway.rpc("sessions.rewind", { sessionKey, entryId: "none" })).rejects.toThrow(
    /none/,
  );
  expect(await cx(sessionKey, "binding")).toContain(threadId);

  const { messages } = await gateway.rpc("chat.history", { sessionKey });
  const regretted = messages.find(({ content }) => JSON.stringify(content).includes("Regretted"));
  await gateway.rpc("sessions.rewind", { sessionKey, entryId: regretted["__openclaw"].id });
  expect(await cx(sessionKey, "binding")).toContain("has no thread");
  expect(await talk(sessionKey)).not.toBe(threadId);
  expect(lastRequest().messages("user").join()).not.toContain("Regretted");
});

test("a deleted session leaves no binding", async () => {
  const key = "agent:main:deleted";
  const threadId = await talk(key);
  using sessions = openSessions(join(gateway.state, "codex-harness"));
  expect(await sessions.get(key)).toMatchObject({ threadId });
  await gateway.rpc("sessions.delete", { key });
  expect(await sessions.get(key)).toBeUndefined();
});

test("straight after a restart, a command has the thread and key of a session that was renewed", async () => {
  const key = "agent:main:restarted";
  await talk(key);
  await gateway.rpc("sessions.reset", { key });
  const threadId = await talk(key);
  await gateway.stop();
  await gateway.start();
  gateway.model.scriptFor("compaction", compacts("Summary"));
  expect(await cx(key, "compact")).toContain("Compacted");
  expect(lastRequest()).toMatchObject({
    threadId,
    headers: { authorization: `Bearer ${API_KEY}` },
  });
  expect(await talk(key)).toBe(threadId);
}, 120_000);
