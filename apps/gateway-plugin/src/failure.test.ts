// The gateway remembers an agent's failures, so each case has agents of its own.
import { compacts, fails, processesOf, rejects, says, waits } from "@codex-harness/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MODELS, startGateway } from "../test/gateway.ts";

const resetsAt = Math.floor(Date.now() / 1000) + 7200;
const CASES = [
  {
    name: "usage",
    failure: rejects(429, { type: "usage_limit_reached", resets_at: resetsAt }),
    words: /usage limit.*again at .*\d:\d\d/,
    reason: "rate_limit",
    tries: 1,
  },
  {
    name: "throttle",
    failure: rejects(429),
    words: /429 Too Many/,
    reason: "overloaded",
    tries: 3,
  },
  {
    name: "overload",
    failure: fails("server_is_overloaded"),
    words: /at capacity/,
    reason: "overloaded",
    tries: 3,
  },
];

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { cwd }) {
      const model = { primary: `openai/${MODELS.code}`, fallbacks: [`openai/${MODELS.plain}`] };
      config.agents.entries = { main: { default: true, workspace: cwd } };
      for (const { name } of [...CASES, { name: "key" }, { name: "outage" }, { name: "policy" }]) {
        config.agents.entries[`${name}-alone`] = { workspace: cwd };
        config.agents.entries[`${name}-backed`] = { workspace: cwd, model };
      }
    },
  });
});
afterAll(() => gateway?.close());

const failPrimary = (failure) =>
  gateway.model.otherwise((reply) =>
    reply.play(reply.request.model === MODELS.code ? failure : says("From the fallback")),
  );

describe.each(CASES)("a failure of kind $name", ({ name, failure, words, reason, tries }) => {
  test("leads to the fallback model, for the right reason", async () => {
    failPrimary(failure);
    const key = `agent:${name}-backed:main`;
    const { text, runId } = await gateway.chat(key, "Is anyone there?");
    expect(text).toContain("From the fallback");
    expect(gateway.model.requests.at(-1).messages("user").join()).toContain("Is anyone there?");
    expect(gateway.log).toMatch(new RegExp(`${runId}.*fallback_model reason=${reason}`));
  });

  test("is shown in Codex's words when there is no fallback", async () => {
    failPrimary(failure);
    const before = gateway.model.requests.length;
    const { state, text } = await gateway.chat(`agent:${name}-alone:main`, "Hi");
    expect(gateway.model.requests.length - before).toBe(tries);
    expect({ state, text }).toEqual({ state: "error", text: expect.stringMatching(words) });
  });
});

test("a refused key is shown as such, and is not tried on the fallback model", async () => {
  failPrimary(rejects(401, { message: "Unknown key" }));
  const [alone, backed] = await Promise.all(
    ["alone", "backed"].map((agent) => gateway.chat(`agent:key-${agent}:main`, "Hi")),
  );
  expect(alone.text).toMatch(/401.*Unknown key/);
  expect(backed.text).toMatch(/Unknown key.*\(auth\) \| openai\/gpt-5.5: Couldn't sign in/);
});

test("a request that the provider rejects gets no category, and no retry", async () => {
  const before = gateway.model.requests.length;
  failPrimary(rejects(400, { message: "Not today" }));
  const { text, errorKind } = await gateway.chat("agent:main:main", "Hi");
  expect(text).toContain("Not today");
  expect(errorKind).toBeUndefined();
  expect(gateway.model.requests).toHaveLength(before + 1);
});

/** The requests that the provider gets for one message, and what the chat is shown. */
async function outcomeOf(agent) {
  const [before, logged] = [gateway.model.requests.length, gateway.log.length];
  const { text } = await gateway.chat(`agent:${agent}:main`, "Hi");
  // A fallback's turn may have the old model asked to compact, just before the harness moves it.
  const requests = gateway.model.requests.slice(before).filter(({ caller }) => caller === "main");
  const models = requests.map(({ model }) => model);
  return { text, models, gatewayRetried: gateway.log.slice(logged).includes("same-model retry") };
}

test("a lasting 500 is retried by Codex alone, and then goes to the fallback model", async () => {
  failPrimary(rejects(500));
  const { text, models, gatewayRetried } = await outcomeOf("outage-backed");
  expect([text, gatewayRetried]).toEqual([expect.stringContaining("From the fallback"), false]);
  // Codex tries six times over its WebSocket, and then up to thirty times over HTTP.
  expect(models.filter((model) => model === MODELS.code).length).toBeLessThanOrEqual(36);
});

test("what the provider refuses on its policy is sent once, and not to the fallback model", async () => {
  failPrimary(fails("invalid_prompt", "This was flagged. Please try again later."));
  expect(await outcomeOf("policy-backed")).toEqual({
    text: expect.stringContaining("This was flagged"),
    models: [MODELS.code],
    gatewayRetried: false,
  });
});

test("a turn that lost its Codex before any effect is tried again by the gateway", async () => {
  gateway.model.script(waits(), says("Back"));
  const outcome = outcomeOf("policy-alone");
  await gateway.model.nextRequest();
  const servers = processesOf(gateway).filter(({ command }) => command.includes(" app-server"));
  for (const { pid } of servers) process.kill(pid, "SIGKILL");
  expect(await outcome).toMatchObject({ text: "Back", gatewayRetried: true });
});

test("a full context is named, and the session goes on in its thread", async () => {
  const key = "agent:main:full";
  failPrimary(fails("context_length_exceeded"));
  expect((await gateway.chat(key, "Hi")).text).toMatch(/context/i);
  const { threadId } = gateway.model.requests.at(-1);
  gateway.model.scriptFor("compaction", compacts("Summary"));
  gateway.model.otherwise(says("Room again"));
  expect((await gateway.chat(key, "Again")).text).toBe("Room again");
  expect(gateway.model.requests.at(-1).threadId).toBe(threadId);
});

// Last, since on a busy machine so short a limit would cut the other tests' turns.
test("a silent provider is asked twice in all", async () => {
  await gateway.reload(
    (config) =>
      (config.plugins.entries["codex-harness"].config = { provider: { silenceMs: 3000 } }),
  );
  failPrimary(waits());
  expect(await outcomeOf("outage-alone")).toEqual({
    text: expect.stringMatching(/sent nothing|silent/),
    models: [MODELS.code, MODELS.code],
    gatewayRetried: false,
  });
});
