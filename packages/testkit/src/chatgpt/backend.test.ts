// ChatGPT mode, as the real Codex sees it.
import { expect, test, vi } from "vitest";
import { openThread } from "../../test/rig.ts";
import { calls, fakeChatGptTokens, MODELS, says, scratchCodex, thinks } from "../index.ts";

const loggedIn = (account, options) =>
  openThread({ accounts: [{ id: "ada", ...account }], login: "ada", ...options });

test.each(Object.entries(MODELS))(
  "an account has its own models, and its first is the default, in the %s tool style",
  async (toolStyle, id) => {
    const models = [{ id, efforts: ["high"] }, "second"];
    const { model, play, request } = await loggedIn({ models }, { script: [says("Hi")] });
    const { data } = (await request("model/list", {})).result;
    expect(data.map((row) => row.id)).toEqual([id, "second"]);
    expect((await play()).status).toBe("completed");
    expect(model.requests).toMatchObject([
      { account: "ada", model: id, toolStyle, body: { reasoning: { effort: "high" } } },
    ]);
  },
);

test("a model that the account lacks fails the turn", async () => {
  const { play } = await loggedIn({ models: [MODELS.plain] }, { model: MODELS.code });
  expect((await play()).error.message).toContain("not supported when using Codex with a ChatGPT");
});

test("a thread with one account's reasoning is refused under another", async () => {
  const accounts = [{ id: "ada" }, { id: "bob" }];
  const script = [[thinks(), says("One")], says("Two")];
  const { model, play, request } = await openThread({ accounts, login: "ada", script });
  await play();
  await request("account/login/start", { type: "chatgptAuthTokens", ...fakeChatGptTokens("bob") });
  expect((await play()).error.message).toContain("invalid_encrypted_content");
  expect(model.refused).toMatchObject([{ account: "bob" }]);
});

test("a failed check of the account fails the turn before the model is asked", async () => {
  const { model, play } = await loggedIn({ checkFails: true });
  expect((await play()).error.message).toContain("workspace routing discovery failed");
  expect(model.requests).toEqual([]);
});

test("the model can use a connector of the account's", async () => {
  const run = vi.fn(() => "One mail about herons");
  const connectors = [{ id: "mail", name: "Gmail", tools: { search: { readOnly: true, run } } }];
  const script = [calls("gmail_search", { query: "birds" }, "mcp__codex_apps"), says("Read")];
  const { model, play } = await loggedIn({ connectors }, { script });
  await play();
  expect(model.requests.at(-1).toolOutputs).toEqual([expect.stringContaining("about herons")]);
  expect(run.mock.calls).toEqual([[{ query: "birds" }]]);
});

test("an account's managed requirements reach Codex", async () => {
  const { request } = await loggedIn({ requirements: "[features]\nshell_tool = true\n" });
  expect((await request("configRequirements/read")).result.requirements).toMatchObject({
    featureRequirements: { shell_tool: true },
  });
});

test("a login must be one of the accounts", async () => {
  await expect(scratchCodex({ accounts: [], login: "ada" })).rejects.toThrow('"login" names ada');
});
