import { fakeAppServer, scratchCodex } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { fakeCodex, OLDEST_CODEX, realCodex, untilTestEnds } from "../../test/rig.ts";
import { connect } from "../index.ts";

const failure = (kind, message) => ({ kind, message: expect.stringMatching(message) });
const node = (code) => ({ command: process.execPath, args: ["-e", code] });

test("with no command, the installed package's Codex is used", async () => {
  const { env, home } = untilTestEnds(await scratchCodex());
  await using codex = await connect({ env: { ...env, PATH: "" } });
  expect(codex.codexHome).toBe(home);
});

test("a missing Codex names the cure", async () => {
  await expect(connect({ command: "/no/such/codex" })).rejects.toMatchObject(
    failure("connection", /\/no\/such\/codex.*Install @openai\/codex/),
  );
});

test.each([
  ["me/0.153.9 (Linux)", /0\.153\.9.*0\.154\.0.*Install/],
  [undefined, /no version.*0\.154\.0.*Install/],
])("the version gate refuses %s", async (userAgent, message) => {
  await expect(fakeCodex({ initialize: () => ({ userAgent }) })).rejects.toMatchObject(
    failure("version", message),
  );
});

test("a server that dies at the start gives its last words, less any secret", async () => {
  const dies = node('console.error("noise\\nError: bad " + process.env.MY_TOKEN); process.exit(3)');
  await expect(connect({ ...dies, env: { MY_TOKEN: "canary-0123456789" } })).rejects.toMatchObject({
    ...failure("connection", /code 3.*Error: bad \[redacted\]$/),
    stderr: "noise\nError: bad [redacted]\n",
  });
});

test("many servers start at once on a new home, which Codex 0.154 does not survive by itself", async () => {
  const { env } = untilTestEnds(await scratchCodex());
  const all = await Promise.all(
    Array.from({ length: 10 }, () => connect({ command: OLDEST_CODEX, env }).then(untilTestEnds)),
  );
  expect(all.filter((codex) => !codex.signal.aborted)).toHaveLength(10);
});

test("a server that ignores both the handshake and EOF is killed", async () => {
  let pid;
  const deaf = node(
    "console.log(JSON.stringify({ method: 'pid', params: process.pid })); setInterval(() => {}, 1000)",
  );
  const stop = new AbortController();
  const tap = ({ message }) =>
    message.method === "pid" && ((pid = message.params), stop.abort(new Error("enough")));
  await expect(connect({ ...deaf, tap, signal: stop.signal })).rejects.toThrow("enough");
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a wrong token is an auth error that does not repeat it", async () => {
  const { server } = await realCodex({ transport: "websocket" });
  const error = await connect({ url: server.url, authToken: "wrong-canary" }).catch(
    (caught) => caught,
  );
  expect(error).toMatchObject(failure("auth", /HTTP 401.*authToken/));
  expect(error.message).not.toContain("canary");
  await using codex = await connect({
    url: server.url,
    headers: { Authorization: `Bearer ${server.authToken}` },
  });
  expect(codex.signal.aborted).toBe(false);
});

test("a refused connection names the address without its query", async () => {
  const gone = await fakeAppServer();
  await gone.close();
  const { message, kind } = await connect({ url: `${gone.url}/?key=canary` }).catch(
    (caught) => caught,
  );
  expect(kind).toBe("connection");
  expect(message).toContain(`${gone.url} (ECONNREFUSED)`);
  await expect(connect({ url: "unix:///no/such.sock" })).rejects.toMatchObject(
    failure("connection", /ENOENT/),
  );
  await expect(connect({ url: "localhost:4500" })).rejects.toMatchObject(
    failure("invalid", /ws:\/\//),
  );
});
