// A gateway on OpenAI's default endpoint, whose agents' Codex homes point at the scripted model.
// It loads the plugin from this checkout, as `plugins.load.paths` does for a contributor.
import {
  apiKeyProfile,
  authProfileStats,
  chatGptProfile,
  storeAuthProfiles,
} from "@codex-harness/gateway-rig";
import { calls, compacts, draws, fakeChatGptTokens, rejects, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { API_KEY, MODELS, startGateway } from "../test/gateway.ts";

const connector = (id, name) => ({
  id,
  name,
  tools: { search: { readOnly: true, run: () => `Found in ${name}` } },
});
const ACCOUNT = {
  id: "account-1",
  connectors: [connector("connector_1", "Gmail"), connector("connector_2", "Drive")],
};
const login = chatGptProfile(ACCOUNT);
const accessToken = login.access;
// An OAuth profile would be refreshed at OpenAI's own address, so this kind stands in for it.
const pasted = (token) => ({ type: "token", provider: "openai", token });
const PROFILES = {
  keyed: [apiKeyProfile(API_KEY)],
  subscriber: [login],
  renewed: [pasted(accessToken)],
  revoked: [apiKeyProfile("sk-revoked"), apiKeyProfile(API_KEY)],
  lapsed: [pasted("no-login"), apiKeyProfile(API_KEY)],
  spent: [apiKeyProfile("sk-spent"), apiKeyProfile(API_KEY)],
};

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    packed: false,
    accounts: [ACCOUNT],
    configure(config, scratch) {
      const { cwd } = scratch;
      config.agents.entries = { main: { default: true, workspace: cwd } };
      for (const agent of Object.keys(PROFILES)) config.agents.entries[agent] = { workspace: cwd };
      storeAuthProfiles(scratch, PROFILES);
    },
  });
});
afterAll(() => gateway?.close());

const lastRequest = () => gateway.model.requests.at(-1);

test("with no credential and no login, the chat says how to log in", async () => {
  const { text } = await gateway.chat("agent:main:main", "Hi");
  expect(text).toMatch(/codex login.*CODEX_HOME=.*agents\/main\/agent\/codex-home/);
});

test.each([
  ["keyed", API_KEY],
  ["subscriber", accessToken],
])("the agent %s uses its own auth profile", async (agent, secret) => {
  gateway.model.script(says("Hello"));
  expect((await gateway.chat(`agent:${agent}:main`, "Hi")).text).toBe("Hello");
  expect(lastRequest().headers.authorization).toBe(`Bearer ${secret}`);
  expect(gateway.log).not.toContain(secret);
});

test("a change of model keeps the thread", async () => {
  const key = "agent:keyed:models";
  gateway.model.script(says("1"), says("2"));
  gateway.model.scriptFor("compaction", compacts("Summary"));
  await gateway.chat(key, "Hi");
  const { threadId } = lastRequest();
  await gateway.rpc("sessions.patch", { key, model: `openai/${MODELS.plain}` });
  expect((await gateway.chat(key, "Again")).text).toBe("2");
  expect(lastRequest()).toMatchObject({ model: MODELS.plain, threadId });
});

test("a turn that made only an image delivers it", async () => {
  const key = "agent:subscriber:image";
  gateway.model.script(draws("A dot"), []);
  await gateway.chat(key, "Draw");
  // The gateway adds it to the history just after the turn.
  await expect
    .poll(async () => (await gateway.rpc("chat.history", { sessionKey: key })).messages.at(-1), {
      timeout: 20_000,
    })
    .toMatchObject({ content: [{ type: "image", mimeType: "image/png" }] });
});

const bearer = ({ headers }) => headers.authorization.replace("Bearer ", "");
/** From now on the model refuses this secret, and answers any other. */
const refuse = (secret) =>
  gateway.model.otherwise((reply) =>
    reply.play(bearer(reply.request) === secret ? rejects(401) : says("Hello")),
  );

test("a refused key gives way to the next auth profile", async () => {
  const before = gateway.model.requests.length;
  refuse("sk-revoked");
  expect((await gateway.chat("agent:revoked:main", "Hi")).text).toBe("Hello");
  const used = new Set(gateway.model.requests.slice(before).map(bearer));
  expect([...used]).toEqual(["sk-revoked", API_KEY]);
});

test("a profile that cannot log in gives way to the next, and the prompt is sent once", async () => {
  // After a reload, the harness is an older copy's than the plugin that hands it a credential.
  await gateway.reload((config) => (config.agents.defaults.models["openai/gpt-6-sol"] = {}));
  gateway.model.script(says("Hello"));
  expect((await gateway.chat("agent:lapsed:main", "The code is 4711")).text).toBe("Hello");
  expect(bearer(lastRequest())).toBe(API_KEY);
  expect(JSON.stringify(lastRequest().body).match(/4711/g)).toHaveLength(1);
});

test("a spent profile gives way to the next, and rests until its reset time", async () => {
  const resetsAt = Math.floor(Date.now() / 1000) + 7200;
  const spent = rejects(
    429,
    { type: "usage_limit_reached", resets_at: resetsAt },
    {
      "x-codex-primary-used-percent": "100",
      "x-codex-primary-window-minutes": "300",
      "x-codex-primary-reset-at": String(resetsAt),
    },
  );
  onTestFinished(gateway.model.whenever((request) => bearer(request) === "sk-spent", spent));

  gateway.model.script(says("Hello"));
  expect((await gateway.chat("agent:spent:main", "Hi")).text).toBe("Hello");
  expect(bearer(lastRequest())).toBe(API_KEY);
  expect(authProfileStats(gateway, "spent")["openai:spent-0"].blockedUntil).toBe(resetsAt * 1000);

  gateway.model.otherwise(rejects(429, { type: "usage_limit_reached", resets_at: resetsAt }));
  expect((await gateway.chat("agent:spent:main", "Again")).state).toBe("error");
  expect((await gateway.chat("agent:spent:main", "/cx binding")).text).toContain(
    lastRequest().threadId,
  );
});

test("a refused ChatGPT token is replaced, within the turn, by the one now stored", async () => {
  const key = "agent:renewed:main";
  gateway.model.script(says("1"));
  expect((await gateway.chat(key, "Hi")).text).toBe("1");
  const { threadId } = lastRequest();
  const fresh = fakeChatGptTokens().accessToken;
  storeAuthProfiles(gateway, { renewed: [pasted(fresh)] });
  await gateway.rpc("secrets.reload", {});

  const before = gateway.model.requests.length;
  refuse(accessToken);
  expect((await gateway.chat(key, "Again")).text).toBe("Hello");
  const used = new Set(gateway.model.requests.slice(before).map(bearer));
  expect([...used]).toEqual([accessToken, fresh]);
  expect(lastRequest().threadId).toBe(threadId);
});

test.each([
  ["keyed", API_KEY],
  ["subscriber", accessToken],
])("a command of the agent %s uses the profile that its turns use", async (agent, secret) => {
  const key = `agent:${agent}:command`;
  gateway.model.script(says("Hello"));
  gateway.model.scriptFor("compaction", compacts("Summary"));
  await gateway.chat(key, "Hi");
  const { threadId } = lastRequest();
  expect((await gateway.chat(key, "/cx compact")).text).toContain("Compacted");
  expect(lastRequest()).toMatchObject({ threadId, headers: { authorization: `Bearer ${secret}` } });
});

test("a command of an agent with no credential has Codex's own login", async () => {
  expect((await gateway.chat("agent:main:main", "/cx account")).text).toContain("not logged in");
});

test("eight sessions at once, on two agents, each use their own credential and hear their own text", async () => {
  const secrets = { keyed: API_KEY, subscriber: accessToken };
  const agents = Array.from({ length: 8 }, (_, index) => Object.keys(secrets)[index % 2]);
  const echo = (reply) => {
    const { headers, body } = reply.request;
    const owner = Object.keys(secrets).find(
      (agent) => headers.authorization === `Bearer ${secrets[agent]}`,
    );
    return reply.play(
      says(
        `${owner} ${JSON.stringify(body)
          .match(/crowd-word-\d/g)
          .join()}`,
      ),
    );
  };
  gateway.model.script(...agents.map(() => echo));
  const replies = await Promise.all(
    agents.map((agent, index) =>
      gateway.chat(`agent:${agent}:crowd-${index}`, `crowd-word-${index}`),
    ),
  );
  expect(replies.map(({ text }) => text)).toEqual(
    agents.map((agent, index) => `${agent} crowd-word-${index}`),
  );
});

test("a ChatGPT profile's connectors are off until a setting lists them", async () => {
  async function searchBoth() {
    const searches = ["gmail", "drive"].map((app) => calls(`${app}_search`, {}, "mcp__codex_apps"));
    gateway.model.script(...searches, says("Done"));
    expect((await gateway.chat("agent:subscriber:apps", "Search")).text).toBe("Done");
    return lastRequest()
      .toolOutputs.join()
      .match(/Found in \w+/g);
  }
  expect(await searchBoth()).toBeNull();
  await gateway.reload(
    (config) => (config.plugins.entries["codex-harness"].config = { apps: { allow: ["gmail"] } }),
  );
  expect(await searchBoth()).toEqual(["Found in Gmail"]);
});
