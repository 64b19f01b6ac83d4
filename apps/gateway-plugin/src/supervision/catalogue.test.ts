import { existsSync, globSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { MODELS, rejects, runs, says, thinks } from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startGateway } from "../../test/gateway.ts";
import { pairNode } from "../../test/node-host.ts";

const COMMAND = "codex-harness.threads.list";
let gateway, pairing, project, source;

/** A finished thread of another client's, in the scratch's own Codex home. */
async function foreignThread(
  { env, model, cwd },
  prompt,
  { script = [says("ok")], ...options } = {},
) {
  model.script(...script);
  await using codex = await connect({ env });
  const thread = await codex.startThread({ cwd, ...options });
  await thread.run(prompt).result;
  return thread.id;
}

beforeAll(async () => {
  let started;
  gateway = await startGateway({
    configure(config, { env, home, root }) {
      env.CODEX_HOME = home;
      const remotes = { attic: { url: `unix://${root}/none.sock` } };
      config.plugins.entries["codex-harness"].config = { supervision: { enabled: true, remotes } };
      started = { config, env };
    },
  });
  // Awaited by the tests that need it, while the others run.
  pairing = pairNode(gateway, { ...started, name: "laptop", command: COMMAND });
  pairing.catch(() => {});
  project = join(gateway.root, "their-project");
  mkdirSync(project);
  source = await foreignThread(gateway, "What colour is it?", {
    cwd: project,
    sandbox: "workspace-write",
    model: "earlier",
    script: [[thinks("private thought"), runs("echo tool-$((6*7))")], says("It is blue.")],
  });
});
afterAll(async () => {
  await pairing?.then(
    (node) => node.close(),
    () => {},
  );
  await gateway?.close();
});

const catalogue = async (more) =>
  (await gateway.rpc("sessions.catalog.list", { catalogId: "codex", ...more })).catalogs[0];
const localRows = async (more) =>
  (await catalogue({ hostIds: ["gateway:local"], ...more })).hosts[0].sessions;
const act = (verb, threadId, more) =>
  gateway.rpc(`sessions.catalog.${verb}`, {
    catalogId: "codex",
    hostId: "gateway:local",
    threadId,
    ...more,
  });
const archive = (threadId, more) =>
  act("archive", threadId, { confirmNoOtherRunner: true, ...more });
const stored = () => globSync(join(gateway.home, "sessions/**/*.jsonl"));

test("a thread is listed, read, and continued once, as a chat that keeps its model", async () => {
  const [path] = stored();
  const before = readFileSync(path);
  expect(await localRows({ search: "COLOUR" })).toMatchObject([
    {
      threadId: source,
      name: "What colour is it?",
      status: "unknown",
      canContinue: true,
      canArchive: true,
    },
  ]);
  expect((await act("read", source)).items).toMatchObject([
    { type: "agentMessage", text: "It is blue." },
    { type: "userMessage", text: "What colour is it?" },
  ]);

  const [{ sessionKey }, second] = await Promise.all([
    act("continue", source),
    act("continue", source),
  ]);
  expect(second).toEqual({ sessionKey });
  const past = ["user: What colour is it?", "assistant: It is blue."];
  expect(await gateway.history(sessionKey)).toEqual(past);
  expect(await localRows()).toMatchObject([{ sessionKey, canArchive: false }]);
  await expect(archive(source)).rejects.toThrow("until its first turn");

  gateway.model.script(runs("touch made"), says("Made it."), says("Still here."));
  expect((await gateway.chat(sessionKey, "Go on")).text).toContain("Made it.");
  expect(existsSync(join(project, "made"))).toBe(true);
  expect((await gateway.history(sessionKey)).join()).toContain(
    "Its source ran on scripted/earlier",
  );
  for (const [method, params] of [
    ["sessions.patch", { model: "openai/gpt-6-astra" }],
    ["sessions.reset", {}],
    ["sessions.delete", {}],
  ])
    await expect(gateway.rpc(method, { key: sessionKey, ...params })).rejects.toThrow(/locked/);
  expect((await gateway.chat(sessionKey, "/cx reset")).text).toContain("model-locked branch");

  expect((await gateway.chat(sessionKey, "And now?")).text).toBe("Still here.");
  const { body, headers, model, threadId } = gateway.model.requests.at(-1);
  const count = (text) => JSON.stringify(body).split(text).length - 1;
  expect(["What colour", "It is blue", "Go on", "private thought", "tool-42"].map(count)).toEqual([
    1, 1, 1, 0, 0,
  ]);
  expect([model, headers.authorization]).toEqual([MODELS.code, undefined]);
  expect(JSON.stringify(body.input.flatMap(({ tools }) => tools ?? []))).toContain("openclaw");
  expect([stored().length, readFileSync(path)]).toEqual([2, before]);

  expect((await gateway.rpc("sessions.list", {})).sessions).toContainEqual(
    expect.objectContaining({ key: sessionKey, modelProvider: "scripted", model: MODELS.code }),
  );
  expect(await act("continue", threadId)).toEqual({ sessionKey });
  await expect(archive(threadId)).rejects.toThrow("in use by the session");
  await expect(archive(source, { confirmNoOtherRunner: undefined })).rejects.toThrow(
    "confirmNoOtherRunner",
  );
  await archive(source);
  expect(await localRows()).toMatchObject([{ threadId, sessionKey }]);

  // The gateway tries no other model for it.
  const asked = gateway.model.requests.length;
  gateway.model.script(rejects(429, { type: "usage_limit_reached" }), says("Back."));
  expect((await gateway.chat(sessionKey, "Fail")).state).toBe("error");
  expect((await gateway.chat(sessionKey, "Again")).text).toBe("Back.");
  expect(gateway.model.requests.slice(asked).map((each) => each.threadId)).toEqual([
    threadId,
    threadId,
  ]);
});

test("an ordinary chat still runs in its agent's own home", async () => {
  const { length } = stored();
  gateway.model.script(says("One."), says("Two."));
  await gateway.chat("agent:main:main", "hi");
  expect((await gateway.chat("agent:main:main", "hi again")).text).toBe("Two.");
  expect(stored()).toHaveLength(length);
});

test("a paired node's threads are listed and no more, and a source that is down hides no other", async () => {
  const node = await pairing;
  const threadId = await foreignThread(node, "On the laptop");
  const hostId = `node:${node.nodeId}`;
  const { hosts } = await catalogue();
  expect(hosts).toMatchObject([
    { hostId: "gateway:local", sessions: [expect.anything()] },
    { label: "attic", connected: false, sessions: [], error: { code: "connection" } },
    {
      hostId,
      label: "laptop",
      sessions: [{ threadId, name: "On the laptop", canContinue: false, canArchive: false }],
    },
  ]);
  for (const verb of ["read", "continue"])
    await expect(act(verb, threadId, { hostId })).rejects.toThrow("only listed");
  await expect(archive(threadId, { hostId })).rejects.toThrow("only listed");
});

test("an operator who is not the owner gets nothing", async () => {
  const { nodeId } = await pairing;
  const [{ threadId }] = await localRows();
  await gateway.redial({ scopes: ["read", "write"] });
  try {
    const { hosts, error } = await catalogue();
    expect([hosts, error.message]).toEqual([[], expect.stringContaining("Only the owner")]);
    for (const attempt of [
      () => act("read", threadId),
      () => act("continue", threadId),
      () => archive(threadId),
      () =>
        gateway.rpc("node.invoke", { nodeId, command: COMMAND, params: {}, idempotencyKey: "k" }),
    ])
      await expect(attempt()).rejects.toThrow("Only the owner");
  } finally {
    await gateway.redial({});
  }
});

test("a node that has gone is named", async () => {
  await (await pairing).stop();
  await vi.waitFor(async () => {
    const [local, , node] = (await catalogue()).hosts;
    expect(local.sessions).toHaveLength(1);
    expect(node).toMatchObject({ label: "laptop", connected: false });
    expect(node.error.message).toContain("offline");
  }, 10_000);
});
