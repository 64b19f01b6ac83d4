import { rmSync } from "node:fs";
import { join } from "node:path";
import { fakeChatGptTokens, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig } from "../../test/rig.ts";

const hostOf = (account) => ({
  credential: {
    type: "chatgpt",
    profile: account.id,
    tokens: async () => fakeChatGptTokens(account),
  },
});

// Codex waits five seconds for the list, and then falls back on its own.
test.each([3_000, 8_000])(
  "a session keeps its account's default when the list takes %i ms",
  async (delay) => {
    const account = { id: "me", models: ["gpt-6.1-sol"] };
    const rig = await harnessRig({ accounts: [account], script: [says("One"), says("Two")] });
    await rig.run("Hi", hostOf(account));
    await rig.restart();
    rmSync(join(rig.home, "models_cache.json"));
    account.modelsDelayMs = delay;
    expect((await rig.run("Again", hostOf(account))).text).toBe("Two");
    expect(rig.last().model).toBe("gpt-6.1-sol");
  },
);

test("under an account that lacks its model, a session takes that account's default", async () => {
  const accounts = [
    { id: "first", models: ["gpt-6.1-sol"] },
    { id: "second", models: ["gpt-6-luna", "gpt-6-sol"] },
  ];
  const rig = await harnessRig({ accounts, script: [says("One"), says("Two")] });
  for (const account of accounts) await rig.run("Hi", hostOf(account));
  expect(rig.model.requests.map(({ model }) => model)).toEqual(["gpt-6.1-sol", "gpt-6-luna"]);
});
