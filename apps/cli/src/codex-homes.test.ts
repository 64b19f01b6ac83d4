// Each Codex home goes through `codex exec` and through `run`, whose model tries the same things.
import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findCodex } from "@codex-harness/client";
import { MODELS, runs, says, stubMcpServer } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines } from "../test/rig.ts";

const ATTEMPTS = {
  write: "echo x > new",
  vendor: "echo x > vendor/new",
  tmp: "echo x > ../beside",
  secret: "cat secret/key",
  network: 'echo > "/dev/tcp/127.0.0.1/$MODEL_PORT"',
  variable: 'test -n "$INTERNAL_HOST"',
};
/** What the workspace sandbox lets a command do, where the config is silent. */
const USUAL = ["write", "vendor", "tmp", "secret", "variable", "uname"];
const READ_ONLY = ["secret", "variable", "uname"];
const without = (...names) => USUAL.filter((name) => !names.includes(name));

const FORBIDS_UNAME = 'prefix_rule(pattern = ["uname"], decision = "forbidden")';
const WORKSPACE = { sandbox_mode: "workspace-write" };
const stub = stubMcpServer();
const slowServer = {
  command: "sh",
  args: ["-c", 'sleep 2; exec "$0" "$@"', stub.command, ...stub.args],
};
const profile = (paths) => ({
  default_permissions: "mine",
  permissions: { mine: { extends: ":workspace", filesystem: { ":workspace_roots": paths } } },
});
const managed = (requirements) => ({ accounts: [{ id: "a", requirements }], login: "a" });

/**
 * `can` is what both may do, or `refused` what both must name when they do not start. `says` is what
 * `run` must tell the user once. `byDefault` marks a home in which `codex exec` is given our sandbox.
 */
const HOMES = {
  "an empty config": { byDefault: true, can: USUAL },
  "a read-only sandbox": { config: { sandbox_mode: "read-only" }, can: READ_ONLY },
  "the read-only profile": { config: { default_permissions: ":read-only" }, can: READ_ONLY },
  "a profile that keeps a folder read-only, and hides another": {
    config: profile({ vendor: "read", secret: "deny" }),
    can: without("vendor", "secret"),
  },
  "a profile that is not defined": {
    config: { default_permissions: "gone", permissions: { other: {} } },
    refused: "gone",
  },
  "a workspace with a network and no temporary folder": {
    config: {
      ...WORKSPACE,
      sandbox_workspace_write: {
        network_access: true,
        exclude_slash_tmp: true,
        exclude_tmpdir_env_var: true,
      },
    },
    can: [...without("tmp"), "network"],
  },
  "a trusted project that makes itself read-only": {
    config: WORKSPACE,
    trust: "trusted",
    files: { ".codex/config.toml": 'sandbox_mode = "read-only"' },
    can: READ_ONLY,
  },
  "a project that is marked as untrusted": { trust: "untrusted", can: [] },
  "a filter on the shell's variables": {
    config: { ...WORKSPACE, shell_environment_policy: { exclude: ["INTERNAL_*"] } },
    can: without("variable"),
  },
  "a rule that forbids a command": {
    config: WORKSPACE,
    home: { "rules/a.rules": FORBIDS_UNAME },
    can: without("uname"),
  },
  "a broken rules file beside it": {
    home: { "rules/a.rules": FORBIDS_UNAME, "rules/b.rules": "prefix_rule(" },
    refused: "b.rules",
  },
  "a broken rules file in the project": {
    trust: "trusted",
    files: { ".codex/rules/team.rules": "prefix_rule(" },
    refused: "team.rules",
  },
  "a config that does not parse": { home: { "config.toml": "model = " }, refused: "config.toml" },
  "a mistyped key": {
    config: { ...WORKSPACE, sandbox_mod: "x" },
    can: USUAL,
    says: "sandbox_mod`",
  },
  "an MCP server that is missing, and one that is slow": {
    model: MODELS.plain,
    config: {
      ...WORKSPACE,
      mcp_servers: { gone: { command: "/no/such/server" }, slow: slowServer },
    },
    can: USUAL,
    says: 'MCP server "gone"',
    offers: "slow",
  },
  "a required MCP server that is missing": {
    config: { mcp_servers: { needed: { command: "/no/such/server", required: true } } },
    refused: "needed",
  },
  "a custom provider whose key is not set": {
    config: {
      model_provider: "corp",
      model_providers: {
        corp: { name: "Corp", base_url: "http://127.0.0.1:1", env_key: "CORP_KEY" },
      },
    },
    refused: "CORP_KEY",
  },
  "requirements that allow only read-only": {
    ...managed('allowed_sandbox_modes = ["read-only"]'),
    can: READ_ONLY,
    says: 'this session uses "read-only"',
  },
  "requirements that forbid the user's profile": {
    ...managed('allowed_sandbox_modes = ["read-only"]'),
    config: profile({}),
    can: READ_ONLY,
    says: 'this session uses "read-only"',
  },
  "requirements that make every command ask": {
    ...managed('allowed_approval_policies = ["untrusted"]'),
    can: [],
    says: 'this session uses "untrusted"',
  },
  "requirements with a profile of their own": {
    ...managed(
      'default_permissions = "corp"\n[allowed_permission_profiles]\ncorp = true\n[permissions.corp]\nextends = ":workspace"\nfilesystem.":workspace_roots".vendor = "read"',
    ),
    can: without("vendor"),
    says: "no permission profile of ours",
  },
};

async function rigFor({ home = {}, files, trust, ...options }) {
  const rig = await cliRig({
    ...options,
    files: { ".git/HEAD": "ref: refs/heads/main", "vendor/lib": "", "secret/key": "", ...files },
  });
  for (const [path, text] of Object.entries(home)) {
    mkdirSync(dirname(join(rig.home, path)), { recursive: true });
    writeFileSync(join(rig.home, path), text);
  }
  if (trust)
    appendFileSync(
      join(rig.home, "config.toml"),
      `\n[projects."${rig.cwd}"]\ntrust_level = "${trust}"\n`,
    );
  Object.assign(rig.env, { INTERNAL_HOST: "db", MODEL_PORT: new URL(rig.model.url).port });
  return rig;
}

function codexExec({ cwd, env }, flags) {
  return new Promise((resolve) => {
    const args = ["exec", "--skip-git-repo-check", ...flags, "Go"];
    execFile(findCodex(), args, { cwd, env }, (error, _, stderr) =>
      resolve({ code: error?.code ?? 0, stderr }),
    ).stdin.end();
  });
}

/** Runs a turn through `start`, and finds out from what the model was sent which attempts succeeded. */
async function attempt({ model }, start) {
  const script = Object.entries(ATTEMPTS).map(([name, line]) => `(${line}) && echo "can:"${name}`);
  const steps = [runs(`bash -c '${script.join("; ")}'`), runs("uname -s")];
  const earlier = model.requests.length;
  model.otherwise((reply) => (steps[reply.request.toolOutputs.length] ?? says("Done"))(reply));
  const { code, stderr } = await start();
  const requests = model.requests.slice(earlier).filter(({ caller }) => caller === "main");
  const [tried = "", uname = ""] = requests.at(-1)?.toolOutputs ?? [];
  const can = [
    ...(tried.match(/(?<=^can:)\w+/gm) ?? []),
    ...(/^(Linux|Darwin)$/m.test(uname) ? ["uname"] : []),
  ];
  return { code, stderr, can: new Set(can), firstRequest: JSON.stringify(requests[0]?.body) };
}

test.each(Object.entries(HOMES))("run agrees with codex exec on %s", async (_, home) => {
  const { can = [], refused, says: notice, offers, byDefault, ...options } = home;
  const rig = await rigFor(options);
  const config = readFileSync(join(rig.home, "config.toml"), "utf8");
  const ours = await attempt(rig, () => rig.cli(["run", "Go"]));
  // Codex would mark the project as trusted there, if a thread were opened carelessly.
  expect(readFileSync(join(rig.home, "config.toml"), "utf8")).toBe(config);
  const theirs = await attempt(rig, () =>
    codexExec(rig, byDefault ? ["--sandbox", "workspace-write"] : []),
  );
  for (const { code, stderr, can: could } of [theirs, ours]) {
    expect({ could, started: code === 0 }, stderr).toEqual({
      could: new Set(can),
      started: !refused,
    });
    if (refused) expect(stderr).toContain(refused);
  }
  if (notice) expect(ours.stderr.split(notice), ours.stderr).toHaveLength(2);
  if (offers) expect(ours.firstRequest).toContain(offers);
});

test("doctor finds every warning at once, and fails on what would refuse a turn", async () => {
  const rig = await rigFor({
    ...managed('allowed_sandbox_modes = ["read-only"]'),
    config: {
      sandbox_mod: "x",
      features: { web_search_request: true },
      mcp_servers: { gone: { command: "/no/such/server" } },
    },
    files: { ".codex/config.toml": 'model = "other"' },
  });
  const setup = async (env) => {
    const { stdout, code } = await rig.cli(["doctor", "--json"], { env });
    return { code, ...jsonLines(stdout).find(({ name }) => name === "setup") };
  };
  const warned = await setup();
  expect(warned).toMatchObject({ code: 0, status: "warning" });
  for (const subject of [
    "sandbox_mod`",
    "web_search_request",
    '"gone"',
    "trusted project",
    '"read-only"',
  ])
    expect(warned.detail).toContain(subject);

  mkdirSync(join(rig.home, "rules"));
  writeFileSync(join(rig.home, "rules/b.rules"), "prefix_rule(");
  expect(await setup({ CODEX_HARNESS_MODE: "yolo" })).toMatchObject({
    code: 1,
    status: "failed",
    detail: expect.stringMatching(/CODEX_HARNESS_MODE[^]*b\.rules[^]*"gone"/),
  });
});
