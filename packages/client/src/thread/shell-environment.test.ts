import { appendFileSync, globSync } from "node:fs";
import { join } from "node:path";
import { calls, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { realCodex } from "../../test/rig.ts";

const GIT = {
  GIT_CONFIG_COUNT: "3",
  GIT_CONFIG_KEY_0: "http.extraHeader",
  GIT_CONFIG_VALUE_0: "Authorization: Bearer canary-header",
  GIT_CONFIG_KEY_1: "url.https://me:canary-login@git.example/.insteadOf",
  GIT_CONFIG_VALUE_1: "https://git.example/",
  GIT_CONFIG_KEY_2: "safe.directory",
  GIT_CONFIG_VALUE_2: "*",
};
const SECRET = {
  DATABASE_URL: "postgres://app:canary-url@db/app",
  GITHUB_PAT: "canary-pat",
  MYSQL_PWD: "canary-pwd",
  SMTP_PASS: "canary-pass",
  SSH_PASSPHRASE: "canary-phrase",
  CORP: "canary-named-by-config",
};
const ORDINARY = {
  KEYBOARD: "us-international",
  SSH_AUTH_SOCK: "/tmp/ssh-agent/socket",
  TOKEN_URL: "https://login.example/token",
};

async function shellOutput({ start, model }, options) {
  const cmd = 'env; git config --list >/dev/null; echo git=$?,"$(git config safe.directory)".';
  model.script(calls("exec_command", { cmd }), says("Done"));
  await (await start(options)).run("Go").result;
  return model.requests.at(-1).toolOutputs[0];
}

test("the shell has the ordinary variables and git's settings, and no secret unless it is passed", async () => {
  const rig = await realCodex({
    config: {
      shell_environment_policy: { filters: { "mine_*": "exclude", "*_pat": "exclude" } },
      mcp_servers: {
        off: { url: "http://127.0.0.1:1", bearer_token_env_var: "CORP", enabled: false },
      },
    },
    client: { env: { ...GIT, ...SECRET, ...ORDINARY, MINE_KEY_FILE: "/tmp/canary-excluded" } },
  });
  const output = await shellOutput(rig);
  expect(output.match(/canary-[\w-]+/g)).toBeNull();
  for (const [name, value] of Object.entries(ORDINARY))
    expect(output).toContain(`${name}=${value}`);
  expect(output).toContain("git=0,*.");

  const passed = await shellOutput(rig, { passEnv: ["DATABASE_URL", "GIT_CONFIG_VALUE_0"] });
  expect(passed.match(/canary-[\w-]+/g).toSorted()).toEqual(["canary-header", "canary-url"]);
});

test("what the home's .env and the shell's profile add is filtered too, and git still runs", async () => {
  const rig = await realCodex();
  const exported = { ...GIT, GITHUB_PAT: "canary-pat", KEYBOARD: "us-international" };
  const lines = Object.entries(exported).map(([name, value]) => `export ${name}='${value}'\n`);
  for (const file of [".profile", ".bashrc"]) appendFileSync(join(rig.root, file), lines.join(""));
  appendFileSync(join(rig.home, ".env"), `DATABASE_URL="${SECRET.DATABASE_URL}"\n`);
  const codex = await rig.reconnect();
  const thread = await codex.startThread({ cwd: rig.cwd });
  // Until Codex has its snapshot of the shell, a command reads the profile for itself.
  const snapshots = () => globSync("shell_snapshots/*.sh", { cwd: rig.home });
  await expect.poll(snapshots, { timeout: 20_000 }).toHaveLength(1);
  const output = await shellOutput({ ...rig, start: () => thread });
  expect(output.match(/canary-[\w-]+/g)).toBeNull();
  expect(output).toMatch(/KEYBOARD=us-international[^]*git=0/);
});
