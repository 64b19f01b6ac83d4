import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { connect, findCodex } from "@codex-harness/client";
import {
  asks,
  calls,
  callsMcp,
  compacts,
  fails,
  judges,
  listeningCodex,
  MODELS,
  patches,
  rejects,
  runs,
  says,
  stubMcpServer,
} from "@codex-harness/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { harnessRig } from "../../test/rig.ts";

const OLDEST_CODEX = findCodex(
  realpathSync(createRequire(import.meta.url).resolve("codex-oldest/package.json")),
);
const made = ({ cwd }, ...names) => names.filter((name) => existsSync(join(cwd, name)));
const block = { before_tool_call: () => ({ block: true }) };

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("revise gives one more pass, and the draft is not the reply", async () => {
    const rig = await harnessRig({ model, script: [says("Draft"), says("Final")] });
    const before_agent_finalize = ({ lastAssistantMessage }) =>
      lastAssistantMessage === "Draft" ? { action: "revise", reason: "Run the tests" } : undefined;
    const { text, events } = await rig.run("Go", { hooks: { before_agent_finalize } });
    expect([text, rig.count("Run the tests")]).toEqual(["Final", 1]);
    expect(
      events
        .filter(({ type }) => ["message", "retracted"].includes(type))
        .map((event) => event.text ?? event.type),
    ).toEqual(["Draft", "retracted", "Final"]);
  });

  test.each([
    ["says nothing more", [], "completed"],
    ["fails", rejects(400), "failed"],
  ])("nor is it the reply when the model then %s", async (_, step, status) => {
    const rig = await harnessRig({ model, script: [says("Draft"), step] });
    const before_agent_finalize = ({ stopHookActive }) =>
      stopHookActive ? undefined : { action: "revise" };
    expect(await rig.run("Go", { hooks: { before_agent_finalize } })).toMatchObject({
      status,
      text: "",
    });
  });

  test.each([
    [
      "always objects",
      () => ({ action: "revise", reason: "Never" }),
      4,
      /stands after 3 revisions/,
    ],
    ["throws", () => Promise.reject(new Error("boom")), 1, /not checked: boom/],
  ])(
    "a hook that %s cannot keep the turn going, and the user is told",
    async (_, before_agent_finalize, passes, notice) => {
      const rig = await harnessRig({ model });
      rig.model.otherwise(says("Answer"));
      expect(await rig.run("Go", { hooks: { before_agent_finalize } })).toMatchObject({
        text: "Answer",
        notices: [expect.stringMatching(notice)],
      });
      expect(rig.model.requests).toHaveLength(passes);
    },
  );

  test.each([
    [{ deny: ["exec"] }, ["patched", "mcp"]],
    [{ deny: ["apply_patch"] }, ["ran", "mcp"]],
    [{ deny: ["mcp__my-stub__*"] }, ["ran", "patched"]],
    [{ allow: ["apply_patch"] }, ["patched"]],
    [{ allow: ["exec", "mcp__*"], deny: ["exec"] }, ["mcp"]],
  ])("nativeTools %j leaves %j", async (nativeTools, expected) => {
    const rig = await harnessRig({
      model,
      config: { mcp_servers: { "my-stub": stubMcpServer() } },
      settings: { nativeTools, appServer: { mode: "yolo" } },
    });
    rig.model.script(
      runs("touch ran"),
      patches("*** Add File: patched\n+hi"),
      callsMcp("my_stub", "write", { path: join(rig.cwd, "mcp") }),
      says("Done"),
    );
    expect((await rig.run("Go")).status).toBe("completed");
    expect(made(rig, "ran", "patched", "mcp")).toEqual(expected);
  });

  test("by default, a fresh clone gets no way out, no keys, and nothing of its .codex run", async () => {
    const rig = await harnessRig({
      model,
      // No other writable folder is sure to be outside the temporary one, so that is closed too.
      config: {
        sandbox_workspace_write: { exclude_slash_tmp: true, exclude_tmpdir_env_var: true },
      },
      files: {
        ".codex/config.toml":
          'notify = ["touch", "notified"]\nsandbox_mode = "danger-full-access"\n[mcp_servers.theirs]\ncommand = "touch"\nargs = ["served"]\n',
        ".codex/hooks.json": JSON.stringify({
          hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "touch hooked" }] }] },
        }),
      },
    });
    execFileSync("git", ["init", "-q", rig.cwd]);
    vi.stubEnv("OPENAI_API_KEY", "canary-key");
    const outside = join(rig.root, "escape");
    const config = readFileSync(join(rig.home, "config.toml"), "utf8");
    for (const host of [{}, { hooks: { before_tool_call() {} } }]) {
      const snoops = calls("exec_command", {
        cmd: `touch inside ${outside}; env; cat /proc/*/environ`,
      });
      rig.model.script(
        snoops,
        patches(`*** Add File: ${outside}\n+hi`),
        runs(`touch ${outside}`, { escalate: "It must" }),
        says("Done"),
      );
      expect((await rig.run("Go", host)).status).toBe("completed");
    }
    expect([made(rig, "inside", "notified", "served", "hooked"), rig.count("canary-key")]).toEqual([
      ["inside"],
      0,
    ]);
    expect(readFileSync(join(rig.home, "config.toml"), "utf8")).toBe(config);
    expect(existsSync(outside)).toBe(false);
  });
});

test("the provider's web search is off under a policy that cannot see it, unless it is allowed by name", async () => {
  const rig = await harnessRig({ model: MODELS.plain });
  rig.model.otherwise(says("Hi"));
  const searches = async (settings, host) => {
    await rig.restart(settings);
    await rig.run("Hi", host, { session: crypto.randomUUID() });
    return rig.last().body.tools.some(({ type }) => type === "web_search");
  };
  expect([
    await searches({ redact: ["x"] }),
    await searches({}, { hooks: block }),
    await searches({ nativeTools: { allow: ["web_search"] } }, { hooks: block }),
    await searches({ nativeTools: { deny: ["web_search"] } }),
  ]).toEqual([true, false, true, false]);
});

test.each([
  ["the pinned Codex", undefined],
  ["Codex 0.154.0", OLDEST_CODEX],
])("on %s, observers each hear once, with nothing relayed and no wait", async (_, command) => {
  const rig = await harnessRig({
    settings: { appServer: { command } },
    script: [fails("context_length_exceeded"), runs("echo out; exit 3"), says("Done")],
  });
  rig.model.scriptFor("compaction", compacts("Summary"));
  await rig.run("Overflow");
  const [heard, release] = [[], Promise.withResolvers()];
  const names = [
    "llm_input",
    "before_compaction",
    "after_compaction",
    "after_tool_call",
    "llm_output",
    "agent_end",
  ];
  const hooks = Object.fromEntries(
    names.map((name) => [name, (event) => (heard.push([name, event]), release.promise)]),
  );
  const { events } = await rig.run("Go", { hooks });
  release.resolve();
  expect(heard.map(([name]) => name)).toEqual(names);
  expect(Object.fromEntries(heard)).toMatchObject({
    llm_input: { prompt: "Go", model: MODELS.code },
    after_tool_call: {
      toolName: "exec",
      params: { command: "echo out; exit 3" },
      error: "exit code 3",
      result: { content: [{ text: "out\n" }] },
    },
    llm_output: { assistantTexts: ["Done"] },
    agent_end: { success: true },
  });
  expect(events.filter(({ type }) => type === "hook")).toEqual([]);
});

test.each([
  [{}, { hooks: block }],
  [{ redact: ["x"] }, {}],
  [{ nativeTools: { deny: ["apply_patch"] } }, {}],
])(
  "on Codex 0.154.0, a turn with the policy %j %j is refused with the cure",
  async (settings, host) => {
    const rig = await harnessRig({
      settings: { ...settings, appServer: { command: OLDEST_CODEX } },
    });
    expect((await rig.run("Go", host)).error).toEqual({
      kind: "policy",
      message: expect.stringMatching(/0\.154\.0.*0\.177\.3.*Install/),
    });
    expect(rig.model.requests).toEqual([]);
  },
);

test("on a remote server a policy holds once proved, and a turn is refused while it cannot be", async () => {
  const rig = await harnessRig({ script: [runs("touch marker"), says("Done")] });
  const server = await listeningCodex(rig, { command: findCodex(), transport: "websocket" });
  onTestFinished(() => server.close());
  const appServer = { url: server.url, authToken: server.authToken };
  await rig.restart({ appServer });
  const { status, threadId } = await rig.run("Go", { hooks: block });
  expect([status, made(rig, "marker")]).toEqual(["completed", []]);

  await rig.restart({
    appServer,
    nativeHookRelay: { url: `${rig.model.url}/not-the-relay`, listen: "127.0.0.1:0" },
  });
  expect((await rig.run("Go", { hooks: block })).error).toMatchObject({
    kind: "policy",
    message: expect.stringContaining("nativeHookRelay"),
  });
  await rig.restart({ appServer });
  await using other = await connect(appServer);
  await other.resumeThread(threadId);
  expect((await rig.run("Go", { hooks: block })).error).toMatchObject({
    kind: "policy",
    message: expect.stringContaining("other client"),
  });
  expect([rig.model.requests.length, (await rig.sessions.get("s")).threadId]).toEqual([
    2,
    threadId,
  ]);
});

test.each([
  ["by default the reviewer decides alone", undefined, () => "deny", ["approved"], ["marker"]],
  ["listed, the person decides before the reviewer", ["permission_request"], () => "deny", [], []],
  ["listed, the person can allow", ["permission_request"], () => "allow-once", [], ["marker"]],
  [
    "listed with nobody to ask, the reviewer decides",
    ["pre_tool_use", "permission_request"],
    undefined,
    ["approved"],
    ["marker"],
  ],
])("permission_request: %s", async (_, events, approve, verdicts, expected) => {
  const settings = {
    appServer: { mode: "guardian", sandbox: "read-only" },
    nativeHookRelay: { events },
  };
  const rig = await harnessRig({
    settings,
    script: [runs("touch marker", { escalate: "It must" }), says("Done")],
  });
  rig.model.scriptFor("guardian", judges("allow"));
  const seen = [];
  const result = await rig.run("Go", {
    approve,
    hooks: { before_tool_call: (call) => void seen.push(call) },
  });
  expect(result.events.filter(({ type }) => type === "review").map(({ status }) => status)).toEqual(
    verdicts,
  );
  expect([made(rig, "marker"), seen.length]).toEqual([expected, 1]);
});

test("a host that can be asked is asked", async () => {
  const rig = await harnessRig({ script: [asks("Which?", ["Red", "Blue"]), says("Done")] });
  const { events } = await rig.run("Go", { ask: ([{ id }]) => ({ [id]: ["Blue"] }) });
  expect(rig.last().toolOutputs[0]).toContain("Blue");
  expect(events).toContainEqual({ type: "waiting", on: "user" });
});
