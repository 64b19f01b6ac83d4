import { join } from "node:path";
import { createHarness, resolveSettings } from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import { fakeAppServer, says, scratchCodex, stubMcpServer } from "@codex-harness/testkit";
import { openTrajectories } from "@codex-harness/trajectory";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMANDS, help, runCommand } from "./index.ts";

async function commandRig({ appServer, ...options } = {}) {
  const scratch = await scratchCodex(options);
  for (const [name, value] of Object.entries(scratch.env)) vi.stubEnv(name, value);
  const sessions = openSessions(join(scratch.root, "state"));
  const defaults = { mode: "ask", homeScope: "user" };
  const settings = resolveSettings(
    { appServer },
    { source: "config", env: {}, envPrefix: "X_", defaults },
  );
  const trajectories = openTrajectories(join(scratch.root, "trajectories"));
  const harness = createHarness({ settings, sessions, trajectories });
  onTestFinished(async () => {
    await harness.close();
    sessions.close();
    trajectories.close();
    await scratch.close();
    vi.unstubAllEnvs();
  });
  scratch.model.otherwise(says("Noted"));
  const request = { session: "s", cwd: scratch.cwd };
  return {
    sessions,
    talk: (input, session = "s") => harness.run({ ...request, session, input }).result,
    command: (name, argument, host = {}) =>
      runCommand(name, { harness, host, request, channel: "test" }, argument),
  };
}

test("status shows each part, and one that fails leaves the rest", async () => {
  const { command } = await commandRig({
    config: { mcp_servers: { stub: stubMcpServer() } },
    files: {
      ".agents/skills/weather/SKILL.md":
        "---\nname: weather\ndescription: Forecasts\n---\nLook outside.",
    },
  });
  const { data, text } = await command("status");
  expect(data).toMatchObject({
    models: expect.arrayContaining([expect.objectContaining({ id: "gpt-5.5" })]),
    account: { account: null },
    rateLimits: { error: expect.any(String) },
    mcp: [{ name: "stub", tools: expect.arrayContaining(["echo"]) }],
    skills: expect.arrayContaining([expect.objectContaining({ name: "weather" })]),
  });
  expect(text).toMatch(/^rate limits +unavailable/m);
});

test("threads are listed with their sessions, and filtered whatever the case", async () => {
  const { command, talk } = await commandRig();
  const { threadId } = await talk("About Herons");
  await talk("About owls", "other");
  expect((await command("threads")).data).toHaveLength(2);
  expect((await command("threads", "heron")).data).toMatchObject([
    { id: threadId, sessions: ["s"] },
  ]);
  expect((await command("threads", "OTHER")).data).toMatchObject([{ title: "About owls" }]);
  expect((await command("binding")).text).toContain(threadId);
  await command("detach");
  await expect(command("binding")).rejects.toThrow("has no thread");
});

test.each(["0", "-1", "1.5", "two"])("rewind refuses a count of %s", async (count) => {
  const { command } = await commandRig();
  await expect(command("rewind", count)).rejects.toMatchObject({ kind: "invalid" });
});

test("diagnostics sends feedback only once a person has agreed", async () => {
  await using server = await fakeAppServer({ "feedback/upload": ({ threadId }) => ({ threadId }) });
  const { command, sessions } = await commandRig({ appServer: server.stdio });
  await sessions.set("s", { threadId: "thread-9", details: { cwd: "/" } });
  const uploads = () => server.received.filter(({ method }) => method === "feedback/upload");
  for (const host of [{}, { approve: () => "deny" }])
    await expect(command("diagnostics", "Note", host)).rejects.toThrow("nothing was sent");
  expect(uploads()).toEqual([]);

  const { text } = await command("diagnostics", "Note", { approve: () => "allow-once" });
  expect(uploads()).toMatchObject([
    { params: { threadId: "thread-9", reason: "Note", includeLogs: true } },
  ]);
  expect(text).toContain("codex resume thread-9");
});

test("diagnostics says so when Codex has feedback disabled", async () => {
  const { command, talk } = await commandRig({ config: { feedback: { enabled: false } } });
  await talk("Hi");
  await expect(command("diagnostics", "", { approve: () => "allow-once" })).rejects.toThrow(
    /feedback is disabled/,
  );
});

test("help has a line for each command", () => {
  expect(help("/cx ").text.match(/^\/cx \w+/gm)).toEqual(COMMANDS.map(({ name }) => `/cx ${name}`));
});

test("trace follows a session across its threads, and no other session", async () => {
  const { command, talk } = await commandRig();
  await talk("Another's", "other");
  await expect(command("trace")).rejects.toMatchObject({ kind: "not-found" });
  await talk("First");
  await command("detach");
  await talk("Second\nTurn 9 of 9");
  expect((await command("trace")).data.map(({ prompt }) => prompt)).toEqual([
    "First",
    "Second\nTurn 9 of 9",
  ]);
  const { text } = await command("trace", "1");
  expect(text).toMatch(
    /^Turn 2 of 2, .*: completed\n.*110 tokens.*\n {2}> Second Turn 9 of 9\n {2}model [^]*< Noted$/,
  );
  await expect(command("trace", "last")).rejects.toMatchObject({ kind: "invalid" });
});
