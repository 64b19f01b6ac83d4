// An account with connectors and an organisation with requirements, on the real Codex.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { calls, callsDirectly, MODELS, runs, says, spawns } from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import { harnessRig } from "../../test/rig.ts";

const YOLO = { mode: "yolo" };

async function connected({ requirements, settings = {}, ...options } = {}) {
  const used = [];
  const tool = (name) => ({ readOnly: true, run: () => (used.push(name), "Done") });
  const connectors = [
    { id: "connector_1", name: "Gmail", tools: { send_email: tool("send"), search: tool("mail") } },
    { id: "connector_2", name: "Drive", tools: { search: tool("files") } },
  ];
  const accounts = [{ id: "me", connectors, requirements }];
  const rig = await harnessRig({ accounts, login: "me", settings, ...options });
  rig.model.otherwise(says("Done"));
  const call = (app, name) => (reply) =>
    reply.play(
      reply.request.toolStyle === "code"
        ? calls(`${app}_${name}`, {}, "mcp__codex_apps")
        : callsDirectly(`_${name}`, {}, `mcp__codex_apps__${app}`),
    );
  /** The connectors' tools that ran when the model tried them all. */
  async function tryAll() {
    rig.model.script(call("gmail", "send_email"), call("gmail", "search"), call("drive", "search"));
    expect((await rig.run("Go", { agentHome: rig.home })).text).toBe("Done");
    return used.splice(0);
  }
  return Object.assign(rig, { tryAll });
}

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("an agent's own home has only the connectors that a setting lists, and the user's has all", async () => {
    const rig = await connected({ model, config: { apps: { connector_2: { enabled: true } } } });
    const withSettings = async (homeScope, allow) => {
      await rig.restart({ appServer: { ...YOLO, homeScope }, apps: { allow } });
      return rig.tryAll();
    };
    expect(await withSettings("user")).toEqual(["send", "mail", "files"]);
    expect(await withSettings("agent")).toEqual([]);
    expect(await withSettings("agent", ["gmail"])).toEqual(["send", "mail"]);
    expect(await withSettings("user", ["connector_2"])).toEqual(["files"]);
  });

  test("a connector's tool is denied by any of its spellings", async () => {
    const rig = await connected({ model });
    for (const name of ["gmail.send_email", "gmail_send_email", "gmail__send_email"]) {
      await rig.restart({ appServer: YOLO, nativeTools: { deny: [`mcp__codex_apps__${name}`] } });
      expect(await rig.tryAll(), name).toEqual(["mail", "files"]);
    }
  });

  test.each([
    ["a host's limit", {}, { limits: { shell: false } }],
    ["a deny list", { nativeTools: { deny: ["exec"] } }, {}],
  ])("a requirement that pins the shell does not lift %s", async (_, settings, host) => {
    const requirements = "[features]\nshell_tool = true";
    const rig = await connected({
      model,
      requirements,
      settings: { appServer: YOLO, ...settings },
    });
    rig.model.script(runs("touch marker"));
    expect((await rig.run("Go", host)).text).toBe("Done");
    expect(existsSync(join(rig.cwd, "marker"))).toBe(false);
    expect(rig.last().toolOutputs.join()).toContain("not allowed here");
  });
});

test("a requirement that pins apps on does not give an agent the owner's connectors", async () => {
  const settings = { appServer: { ...YOLO, homeScope: "agent" } };
  const rig = await connected({ requirements: "[features]\napps = true", settings });
  expect(await rig.tryAll()).toEqual([]);
});

test.each(["multi_agent", "multi_agent_v2"])(
  "a requirement that pins %s starts no denied sub-agent",
  async (feature) => {
    const settings = { nativeTools: { deny: ["spawn_agent"] } };
    const rig = await connected({ requirements: `[features]\n${feature} = true`, settings });
    rig.model.script(spawns("Work"));
    expect((await rig.run("Go")).text).toBe("Done");
    expect(rig.model.requests.map(({ caller }) => caller)).toEqual(["main", "main"]);
  },
);

test.each([
  [
    "[features]\nunified_exec_tty = true",
    { hooks: { before_tool_call: vi.fn() } },
    /unified_exec_tty/,
  ],
  ["[features]\nhooks = false\nshell_tool = true", { limits: { shell: false } }, /hook/],
  ['allowed_web_search_modes = ["live"]', { webSearch: { mode: "cached" } }, /"cached" web search/],
  [
    'allowed_approvals_reviewers = ["auto_review"]',
    { limits: { escalation: "user" } },
    /requirements/,
  ],
])(
  "where nothing could hold a limit against %j, the turn is refused",
  async (requirements, host, cause) => {
    const rig = await connected({ requirements });
    expect((await rig.run("Go", host)).error.message).toMatch(cause);
    expect(rig.model.requests).toEqual([]);
  },
);
