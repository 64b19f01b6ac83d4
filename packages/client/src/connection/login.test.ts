import { globSync, readFileSync, statSync } from "node:fs";
import { fakeChatGptTokens, rejects, says, startScriptedModel } from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import { fakeCodex, fakeTimers, realCodex, untilTestEnds } from "../../test/rig.ts";

const filesHolding = (folder, text) =>
  globSync(`${folder}/**`).filter(
    (path) => statSync(path).isFile() && readFileSync(path).includes(text),
  );

test("with no login the turn fails at once, and says how to log in", async () => {
  const { start, model } = await realCodex({ provider: "openai" });
  expect(await (await start()).run("Hi").result).toMatchObject({
    status: "failed",
    error: { kind: "auth", message: expect.stringContaining("codex login") },
  });
  expect(model.requests).toEqual([]);
});

test.each(["stdio", "websocket"])(
  "over %s, an API key goes to its base URL and to no file, tap or error",
  async (transport) => {
    const apiKey = "sk-canary-0123456789";
    const provider = untilTestEnds(await startScriptedModel([says("Hello")]));
    provider.otherwise(rejects(400, { message: `No such key: ${apiKey}` }));
    const frames = [];
    const { start, codex, home, model } = await realCodex({
      transport,
      client: {
        credential: { type: "apiKey", apiKey, baseUrl: provider.url },
        tap: (frame) => frames.push(frame),
      },
    });
    const thread = await start();
    expect((await thread.run("Hi").result).text).toBe("Hello");
    expect(provider.requests[0].headers.authorization).toBe(`Bearer ${apiKey}`);
    expect(model.requests).toEqual([]);
    expect(filesHolding(home, apiKey)).toEqual([]);
    expect((await thread.run("Hi").result).error.message).toContain("No such key: [redacted]");
    await codex.close();
    expect(frames[0]).toMatchObject({ direction: "sent", message: { method: "initialize" } });
    expect(frames).toContainEqual(
      expect.objectContaining({
        direction: "received",
        message: expect.objectContaining({ method: "turn/completed" }),
      }),
    );
    expect(JSON.stringify(frames)).not.toContain(apiKey);
  },
);

test("a credential leaves the caller's own -c overrides in force, wherever they stand", async () => {
  const credential = { type: "apiKey", apiKey: "sk-canary-0123456789" };
  const override = ["-c", 'model="mine"'];
  for (const args of [
    [...override, "app-server"],
    ["app-server", ...override],
  ]) {
    const { codex } = await realCodex({ client: { credential, args } });
    expect((await codex.request("config/read")).config).toMatchObject({
      model: "mine",
      model_provider: "openai",
    });
  }
});

describe.each([true, false])("with webSocket: %s", (webSocket) => {
  async function refusingFirstToken(refresh) {
    const stale = fakeChatGptTokens();
    const tokens = async (options) => (options.refresh ? refresh() : stale);
    const rig = await realCodex({
      webSocket,
      accounts: [{ id: "account-1" }],
      client: { credential: { type: "chatgpt", profile: "me", tokens } },
      script: [says("Hello")],
    });
    const isStale = ({ headers }) => headers.authorization === `Bearer ${stale.accessToken}`;
    rig.model.whenever(isStale, rejects(401));
    return rig;
  }

  test("a refused ChatGPT token is refreshed through the caller", async () => {
    const fresh = fakeChatGptTokens();
    const { start, model, home } = await refusingFirstToken(() => fresh);
    expect((await (await start()).run("Hi").result).text).toBe("Hello");
    expect(model.requests.at(-1)).toMatchObject({
      transport: webSocket ? "websocket" : "http",
      headers: { authorization: `Bearer ${fresh.accessToken}` },
    });
    expect(filesHolding(home, fresh.accessToken)).toEqual([]);
  });

  test("a refresh that fails ends the turn in the caller's words, and the next turn asks anew", async () => {
    const refresh = vi.fn(() => fakeChatGptTokens());
    refresh.mockRejectedValueOnce(new Error("Sign in again"));
    const thread = await (await refusingFirstToken(refresh)).start();
    expect((await thread.run("Hi").result).error).toEqual({
      kind: "auth",
      message: "Sign in again",
    });
    expect(refresh).toHaveBeenCalledOnce();
    expect((await thread.run("Hi").result).text).toBe("Hello");
  });
});

test("a token source that fails at the start is an auth error in its own words", async () => {
  const tokens = () => Promise.reject(new Error("Sign in again"));
  await expect(
    fakeCodex({}, { credential: { type: "chatgpt", profile: "me", tokens } }),
  ).rejects.toMatchObject({ kind: "auth", message: "Sign in again" });
});

test("a token that takes 12 s is fetched once for all who ask, and is kept", async () => {
  const [slow, connected] = [Promise.withResolvers(), Promise.withResolvers()];
  const tokens = vi.fn(async ({ refresh }) => (refresh ? slow.promise : fakeChatGptTokens()));
  const { codex, sent } = await fakeCodex(
    { "account/login/start": (_, peer) => connected.resolve(peer) },
    { credential: { type: "chatgpt", profile: "me", tokens } },
  );
  const peer = await connected.promise;
  fakeTimers("Date");
  const asks = [1, 2].map((id) => peer.request("account/chatgptAuthTokens/refresh", {}, id));
  await codex.request("account/read");
  vi.advanceTimersByTime(12_000);
  const fresh = fakeChatGptTokens();
  slow.resolve(fresh);
  expect(await Promise.all(asks)).toMatchObject([{ result: fresh }, { result: fresh }]);
  expect(tokens.mock.calls).toEqual([[{ refresh: false }], [{ refresh: true }]]);
  await expect.poll(() => sent("account/login/start").at(-1).params).toMatchObject(fresh);
});

test("a token that is about to expire is refreshed before the turn", async () => {
  const [old, fresh] = [60, 3600].map((seconds) => fakeChatGptTokens("account-1", seconds));
  const tokens = vi.fn(async ({ refresh }) => (refresh ? fresh : old));
  const { start, model } = await realCodex({
    provider: "openai",
    client: { credential: { type: "chatgpt", profile: "me", tokens } },
    script: [says("One"), says("Two")],
  });
  const thread = await start();
  for (const text of ["One", "Two"]) expect((await thread.run("Hi").result).text).toBe(text);
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill(`Bearer ${fresh.accessToken}`),
  );
  expect(tokens).toHaveBeenCalledTimes(2);
});

test("a ChatGPT credential is not handed to a shared server", async () => {
  const credential = { type: "chatgpt", profile: "me", tokens: async () => fakeChatGptTokens() };
  await expect(realCodex({ transport: "websocket", client: { credential } })).rejects.toMatchObject(
    { kind: "unsupported" },
  );
});

test("the tap shows no secret of the user's config", async () => {
  const frames = [];
  const server = {
    command: "true",
    enabled: false,
    env: { ANY_NAME: "canary-1" },
    args: ["--key=canary-2"],
  };
  const { start } = await realCodex({
    config: { mcp_servers: { server } },
    client: { tap: (frame) => frames.push(frame) },
  });
  await start();
  expect(JSON.stringify(frames)).toContain("mcp_servers");
  expect(JSON.stringify(frames)).not.toContain("canary");
});

test("a token source that never answers does not hang connecting", async () => {
  const credential = { type: "chatgpt", profile: "me", tokens: () => new Promise(() => {}) };
  await expect(
    realCodex({ provider: "openai", client: { credential, requestTimeoutMs: 2000 } }),
  ).rejects.toMatchObject({ kind: "timeout" });
});
