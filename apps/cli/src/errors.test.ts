import { findCodex } from "@codex-harness/client";
import { fakeAppServer, listeningCodex, rejects } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { cliRig, jsonLines } from "../test/rig.ts";

function expectOneLine({ stdout, stderr, code }, expectedCode, message) {
  expect(stderr).toMatch(/^codex-harness: [^\n]+\n$/);
  expect(stderr).toMatch(message);
  expect([stdout, code]).toEqual(["", expectedCode]);
}

const withConfig = ({ cli, file }, appServer) =>
  cli(["run", "Hi", "--config", file("c.json5", JSON.stringify({ appServer }))]);

test("no Codex", async () => {
  const { cli } = await cliRig();
  expectOneLine(
    await cli(["run", "Hi"], { env: { CODEX_HARNESS_BIN: "/no/codex" } }),
    1,
    /Cannot find Codex.*\/no\/codex.*Install/,
  );
});

test("an old Codex", async () => {
  await using fake = await fakeAppServer({
    initialize: () => ({ userAgent: "x/0.120.0 (Linux)" }),
  });
  expectOneLine(await withConfig(await cliRig(), fake.stdio), 1, /0\.120\.0.*0\.154\.0.*Install/);
});

test("no login, which never falls back to a script", async () => {
  const { cli, model } = await cliRig({ provider: "openai" });
  expectOneLine(await cli(["run", "Hi"]), 1, /not logged in.*codex login/);
  expect(model.requests).toEqual([]);
});

test("a refused connection", async () => {
  const gone = await fakeAppServer();
  await gone.close();
  expectOneLine(
    await withConfig(await cliRig(), { transport: "websocket", url: gone.url }),
    1,
    /ECONNREFUSED.*Check/,
  );
});

test("a wrong token", async () => {
  const rig = await cliRig();
  await using server = await listeningCodex(rig, { command: findCodex(), transport: "websocket" });
  expectOneLine(
    await withConfig(rig, { url: server.url, authToken: "wrong" }),
    1,
    /401.*authToken/,
  );
});

test("a provider's error, whose escape codes do not reach the terminal", async () => {
  const { cli, model } = await cliRig();
  model.otherwise(rejects(403, { message: "No\n\u001b[2Jway" }));
  const { stderr, code } = await cli(["run", "Hi"]);
  expect(stderr.trimEnd().split("\n").at(-1)).toMatch(/^codex-harness: .*No \\u001b\[2Jway/);
  expect([code, stderr.includes("\u001b")]).toEqual([1, false]);
});

test.each([
  ["a missing --cwd", () => ["Hi", "--cwd", "/no/such"], /\/no\/such does not exist.*Create/],
  ["an empty prompt", () => [" "], /prompt is empty.*Give/],
  ["no prompt", () => [], /prompt is empty/],
  ["an empty flag", () => ["Hi", "--session", ""], /--session is empty/],
  ["an unknown mode", () => ["Hi", "--mode", "wild"], /ask, guardian, yolo/],
  ["a mistyped flag", () => ["Hi", "--sesion", "a"], /Did you mean --session/],
  ["a missing plugin", () => ["Hi", "--plugin", "no.js"], /plugin no\.js: it does not exist/],
  [
    "a plugin with a syntax error",
    (file) => ["Hi", "--plugin", file("p.mjs", "export default {")],
    /p\.mjs did not load: .*Fix it/,
  ],
  ["a plugin with no export", (file) => ["Hi", "--plugin", file("p.mjs", "")], /no default export/],
  [
    "a plugin's bad tool",
    (file) => [
      "Hi",
      "--plugin",
      file("p.mjs", "export default { tools: [{ name: 'a', description: '' }] }"),
    ],
    /tools\[0\]\.execute/,
  ],
  [
    "a file that is no image",
    (file) => ["Hi", "--image", file("a.png", "text")],
    /a\.png is not a PNG/,
  ],
  [
    "a sample in place of a schema",
    (file) => ["Hi", "--output-schema", file("s.json", '{ "risk": 1 }')],
    /s\.json is not a JSON Schema/,
  ],
  ["a missing config", () => ["Hi", "--config", "no.json5"], /config file no\.json5/],
  [
    "a broken config",
    (file) => ["Hi", "--config", file("c.json5", "{ a: }")],
    /c\.json5 is not valid JSON5.*1:6/,
  ],
  [
    "a UTF-16 config",
    (file) => ["Hi", "--config", file("c.json5", Buffer.from("\ufeff{}", "utf16le"))],
    /Save it as UTF-8/,
  ],
  [
    "a pattern's lone backslash",
    (file) => ["Hi", "--config", file("c.json5", "// a\\d\n{ redact: ['\\\\w', 'sk-\\d+'] }")],
    /c\.json5:2: .*Write \\\\d/,
  ],
  ["an empty --plugin", () => ["Hi", "--plugin", ""], /--plugin is empty/],
  ["a persona without end", () => ["Hi", "--persona", "/dev/zero"], /too large: .*16 MiB/],
  [
    "an unknown key",
    (file) => ["Hi", "--config", file("c.json5", "{ appserver: {} }")],
    /c\.json5: unknown key "appserver".*appServer/,
  ],
])("%s", async (_, args, message) => {
  const { cli, file, model } = await cliRig();
  expectOneLine(await cli(["run", ...args(file)]), 2, message);
  expect(model.requests).toEqual([]);
});

test("with --json, a failure to start is the result line", async () => {
  const { cli } = await cliRig();
  const { stdout, code } = await cli(["run", "", "--json"]);
  expect([code, jsonLines(stdout)]).toMatchObject([
    2,
    [{ type: "result", status: "failed", text: "", threadId: null, error: { kind: "invalid" } }],
  ]);
});
