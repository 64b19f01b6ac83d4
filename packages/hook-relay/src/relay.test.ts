import { once } from "node:events";
import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { calls, PIXEL_PNG, runs, says } from "@codex-harness/testkit";
import { expect, onTestFinished, test } from "vitest";
import { newRelay, realCodex } from "../test/rig.ts";
import { MAX_BODY_BYTES } from "./budgets.ts";

async function hooked(
  hooks,
  { relay: relayOptions, thread: threadOptions, before, ...options } = {},
) {
  const rig = await realCodex(options);
  before?.(rig);
  let endpoint;
  const thread = await newRelay(relayOptions).install(rig.codex, hooks, (config) => {
    endpoint = Object.entries(config).find(([key]) => key.startsWith("mcp_servers"))?.[1];
    return rig.codex.startThread({
      cwd: rig.cwd,
      sandbox: "workspace-write",
      config,
      ...threadOptions,
    });
  });
  return { ...rig, thread, endpoint };
}

async function idlePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("with no hook, nothing is installed", async () => {
  const { codex, thread, endpoint } = await hooked({});
  expect([
    endpoint,
    (await codex.request("hooks/list", { threadId: thread.id })).data[0].hooks,
  ]).toEqual([undefined, []]);
});

test("a request with no token, bad JSON or too large a body is refused at once", async () => {
  const { endpoint, thread } = await hooked({ preToolUse() {} });
  const post = async (headers, body, finish = true) => {
    const sent = request(endpoint.url, { method: "POST", headers, agent: false }).on(
      "error",
      () => {},
    );
    onTestFinished(() => void sent.destroy());
    sent[finish ? "end" : "write"](body);
    return (await once(sent, "response"))[0].statusCode;
  };
  const { http_headers: token } = endpoint;
  const list = '{"id":1,"method":"tools/list"}';
  expect({
    good: await post(token, list),
    none: await post({}, "{", false),
    wrong: await post({ Authorization: "Bearer guess" }, list),
    broken: await post(token, "{"),
    notACall: await post(token, "null"),
    declared: await post({ ...token, "content-length": MAX_BODY_BYTES + 1 }, "{", false),
    streamed: await post(token, Buffer.alloc(MAX_BODY_BYTES + 1), false),
    afterClose: await thread.close().then(() => post(token, list)),
  }).toEqual({
    good: 200,
    none: 401,
    wrong: 401,
    broken: 400,
    notACall: 400,
    declared: 413,
    streamed: 413,
    afterClose: 401,
  });
});

test("the token reaches neither the model's shell, Codex's files nor a proxy", async () => {
  const HTTP_PROXY = `http://127.0.0.1:${await idlePort()}`;
  const { endpoint, thread, model, home, codex, outputs } = await hooked(
    { preToolUse() {} },
    {
      env: { HTTP_PROXY, NO_PROXY: undefined, no_proxy: undefined },
      script: [runs("env"), says("Done")],
    },
  );
  await thread.run("Go").result;
  await codex.close();
  const token = endpoint.http_headers.Authorization.slice("Bearer ".length);
  expect(outputs()[0]).toContain(HTTP_PROXY);
  expect(JSON.stringify(model.requests)).not.toContain(token);
  expect(
    globSync(`${home}/**`).filter(
      (path) => statSync(path).isFile() && readFileSync(path).includes(token),
    ),
  ).toEqual([]);
});

test("a hook of the user's that Codex does not trust stays untrusted", async () => {
  const theirs = {
    hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "touch theirs" }] }] },
  };
  const seen = [];
  const { thread, cwd, codex } = await hooked(
    { preToolUse: ({ input }) => void seen.push(input.command) },
    {
      script: [runs("true"), says("Done")],
      before: ({ home }) => writeFileSync(join(home, "hooks.json"), JSON.stringify(theirs)),
    },
  );
  await thread.run("Go").result;
  const { data } = await codex.request("hooks/list", { threadId: thread.id });
  expect(
    data[0].hooks.map(({ trustStatus }) => trustStatus).toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(["trusted", "untrusted"]);
  expect([seen, existsSync(join(cwd, "theirs"))]).toEqual([["true"], false]);
});

test("Codex reaches the relay by the url given, and is refused a thread if it cannot", async () => {
  const [port, dead] = [await idlePort(), await idlePort()];
  const { endpoint } = await hooked(
    { preToolUse() {} },
    { relay: { url: `http://localhost:${port}/hooks` } },
  );
  expect(endpoint.url).toBe(`http://localhost:${port}/hooks`);
  const failure = (message) => ({ kind: "policy", message: expect.stringMatching(message) });
  await expect(
    hooked(
      { preToolUse() {} },
      { relay: { url: `http://127.0.0.1:${dead}/`, listen: "127.0.0.1:0" } },
    ),
  ).rejects.toMatchObject(failure(/cannot reach.*"url"/));
  await expect(
    hooked({ preToolUse() {} }, { relay: { listen: `127.0.0.1:${port}` } }),
  ).rejects.toMatchObject(failure(/cannot listen.*EADDRINUSE/));
});

test.each([
  [{ allow: true }, true, false],
  [{ deny: "No" }, false, false],
  ["junk", false, false],
  [undefined, false, true],
])("a permission hook's verdict %j", async (verdict, ran, asked) => {
  const requests = [];
  const handlers = {
    "item/commandExecution/requestApproval": (request) => void requests.push(request),
  };
  const { thread, cwd } = await hooked(
    { permissionRequest: () => verdict },
    { thread: { handlers }, script: [runs("touch marker", { escalate: "Why not" }), says("Done")] },
  );
  await thread.run("Go").result;
  expect([existsSync(join(cwd, "marker")), requests.length > 0]).toEqual([ran, asked]);
});

test("a stop hook that always objects gets three revisions in each turn", async () => {
  const { thread, model } = await hooked({ stop: () => ({ revise: "Again" }) });
  model.otherwise(says("Draft"));
  await thread.run("1").result;
  await thread.run("2").result;
  expect(model.requests).toHaveLength(8);
});

test("holding output back changes neither a command's meaning nor the user's rules", async () => {
  const commands = [
    "echo out; echo err >&2; exit 3",
    "cat <<'EOF'\nit's $here\nEOF",
    "# only a comment",
    "echo a \\\n b # c",
    "echo x >> log; cat log",
    "shopt -s extglob\necho !(x) $#",
    `cat <<"EOF" | wc -l\n${"it's a long line of a big file\n".repeat(2500)}EOF`,
  ];
  const seen = [];
  const { thread, outputs, cwd } = await hooked(
    { postToolUse: ({ input, text }) => void seen.push([input.command, text]) },
    {
      script: [
        ...commands.map((command) => runs(command)),
        calls("exec_command", { cmd: "exit 4", shell: "/bin/sh", login: false }),
        runs("touch 'the marker'"),
        says("Done"),
      ],
      before({ home }) {
        mkdirSync(join(home, "rules"));
        writeFileSync(
          join(home, "rules/default.rules"),
          'prefix_rule(pattern=["touch"], decision="forbidden")\n',
        );
      },
    },
  );
  await thread.run("Go").result;
  expect(seen.slice(0, -1)).toEqual(
    ["out\nerr\n", "it's $here\n", "", "a b\n", "x\n", "log 0\n", "2500\n"].map((text, index) => [
      commands[index],
      text,
    ]),
  );
  expect(outputs()[0]).toContain("exited with code 3");
  expect(outputs().at(-2)).toContain('"exit_code":4');
  expect(outputs().at(-1)).toContain("policy forbids");
  expect(existsSync(join(cwd, "the marker"))).toBe(false);
});

test("a hook sees a renamed tool under its own name, and can withhold its image in code mode", async () => {
  const seen = [];
  const content = [{ type: "image", data: PIXEL_PNG, mimeType: "image/png" }];
  const { thread, model } = await hooked(
    { postToolUse: ({ toolName }) => (seen.push(toolName), { replace: "Withheld" }) },
    {
      thread: {
        tools: [{ name: "a.b", description: "", inputSchema: {}, call: () => ({ content }) }],
      },
      script: [calls("tool__a_2E_b", {}, "host"), says("Done")],
    },
  );
  await thread.run("Go").result;
  expect(seen).toEqual(["hosta.b"]);
  expect(JSON.stringify(model.requests.at(-1).body)).not.toContain(";base64,iVBOR");
});
