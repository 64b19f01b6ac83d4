import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fakeAppServer, rejects } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines } from "../../test/rig.ts";

const statuses = (stdout) =>
  Object.fromEntries(jsonLines(stdout).map(({ name, status }) => [name, status]));

test("doctor finds no login, login hands over to Codex's own, and then only a turn finds the key refused", async () => {
  const { cli, home, model } = await cliRig({ provider: "openai" });
  const config = readFileSync(join(home, "config.toml"), "utf8");
  const before = await cli(["doctor"]);
  expect(before.stdout).toMatch(/✗ login +Codex is not logged in\.\n +Run: codex-harness login\n/);
  expect([before.code, before.stdout.match(/(?<=^✓ )\w+/gm)]).toEqual([
    1,
    ["node", "config", "state", "codex", "setup", "sandbox", "relay"],
  ]);

  const login = await cli(["login", "--with-api-key", "--json"], { stdin: "sk-scratch-key\n" });
  expect([login.code, login.stdout]).toEqual([0, '{"status":"completed"}\n']);
  expect((await cli(["doctor"])).code).toBe(0);
  expect(model.requests).toEqual([]);

  model.otherwise(rejects(400, { message: "No such key" }));
  const tried = await cli(["doctor", "--turn", "--json"]);
  expect([tried.code, jsonLines(tried.stdout).at(-1)]).toMatchObject([
    1,
    { name: "model", status: "failed", detail: expect.stringContaining("No such key") },
  ]);
  expect(model.requests[0].headers.authorization).toBe("Bearer sk-scratch-key");
  expect(readFileSync(join(home, "config.toml"), "utf8")).toBe(config);
  expect(existsSync(join(home, "sessions"))).toBe(false);
});

test("doctor names a broken config, state folder or Codex, each with a cure", async () => {
  const { cli, file } = await cliRig();
  const wrongConfig = await cli(["doctor", "--config", file("c.json5", "{ redcat: [] }")]);
  expect(wrongConfig.stdout).toMatch(
    /✗ config .*c\.json5: unknown key "redcat"\. Did you mean "redact"\?/,
  );
  expect(wrongConfig.code).toBe(2);

  const env = { CODEX_HARNESS_HOME: file("a file", ""), CODEX_HARNESS_BIN: "/no/codex" };
  const { stdout, code } = await cli(["doctor", "--json"], { env });
  expect([code, statuses(stdout)]).toMatchObject([
    1,
    { state: "failed", codex: "failed", relay: "skipped" },
  ]);
  for (const { status, cure } of jsonLines(stdout)) expect(Boolean(cure)).toBe(status === "failed");
});

test("doctor reports a login that is not confirmed, a sandbox that cannot start and a relay that is not reached", async () => {
  const { cli, file } = await cliRig();
  await using fake = await fakeAppServer({
    "account/read": () => ({
      account: { type: "chatgpt", planType: "plus" },
      requiresOpenaiAuth: true,
    }),
    "account/rateLimits/read": () => Promise.reject(new Error("401 Unauthorized")),
    "command/exec": () => ({ exitCode: 1, stdout: "", stderr: "bwrap: No permissions" }),
  });
  const { stdout } = await cli([
    "doctor",
    "--config",
    file("c.json5", JSON.stringify({ appServer: fake.stdio })),
  ]);
  expect(stdout).toMatch(/! login +ChatGPT plus.*did not confirm it: .*401/);
  expect(stdout).toMatch(/✗ sandbox .*bwrap: No permissions\n.*user namespaces[^]*✗ relay /);
});
