// A gateway on OpenAI's default endpoint, whose agents' Codex homes point at the scripted model.
// It loads the plugin from this checkout, as `plugins.load.paths` does for a contributor.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { compacts, draws, fakeChatGptTokens, says } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { API_KEY, startGateway } from "../test/gateway.ts";
import { PLUGIN_FOLDER } from "../test/packed-plugin.ts";

const { accessToken, chatgptAccountId } = fakeChatGptTokens();
const PROFILES = {
  keyed: { type: "api_key", provider: "openai", key: API_KEY },
  subscriber: {
    type: "oauth",
    provider: "openai",
    access: accessToken,
    refresh: "unused",
    expires: Date.now() + 864e5,
    accountId: chatgptAccountId,
  },
};

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    packed: false,
    configure(config, { cwd, state, env }) {
      delete config.models.providers;
      delete config.models.mode;
      config.agents.entries = {
        main: { default: true, workspace: cwd },
        keyed: { workspace: cwd },
        subscriber: { workspace: cwd },
      };
      const profiles = Object.entries(PROFILES).map(([agent, credential]) => ({
        profileId: `openai:${agent}`,
        agentDir: join(state, "agents", agent, "agent"),
        credential,
      }));
      const seed = `import { upsertAuthProfile } from "openclaw/plugin-sdk/provider-auth";
        for (const profile of ${JSON.stringify(profiles)}) upsertAuthProfile(profile);
        process.exit();`;
      execFileSync(process.execPath, ["--input-type=module", "-e", seed], {
        cwd: PLUGIN_FOLDER,
        env,
      });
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
  await gateway.rpc("sessions.patch", { key, model: "openai/gpt-6-astra" });
  expect((await gateway.chat(key, "Again")).text).toBe("2");
  expect(lastRequest()).toMatchObject({ model: "gpt-6-astra", threadId });
});

test("a turn that made only an image delivers it", async () => {
  const key = "agent:subscriber:image";
  gateway.model.script(draws("A dot"), []);
  await gateway.chat(key, "Draw");
  // The gateway adds it to the history just after the turn.
  await expect
    .poll(async () => (await gateway.rpc("chat.history", { sessionKey: key })).messages, {
      timeout: 20_000,
    })
    .toMatchObject([{ role: "user" }, { content: [{ type: "image", mimeType: "image/png" }] }]);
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
