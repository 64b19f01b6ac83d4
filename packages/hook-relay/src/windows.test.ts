import { connect } from "@codex-harness/client";
import { PINNED_CODEX_VERSION } from "@codex-harness/protocol";
import { fakeAppServer } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { newRelay } from "../test/rig.ts";

const KEY = "C:\\<session-flags>\\config.toml:pre_tool_use:0:0";

test("on Windows, hooks are trusted under Codex's key there, and redaction is refused", async () => {
  let config;
  const server = () => config.hooks.PreToolUse[0].hooks[0].server;
  await using fake = await fakeAppServer({
    initialize: () => ({
      userAgent: `fake/${PINNED_CODEX_VERSION} (fake)`,
      platformFamily: "windows",
    }),
    "hooks/list": () => {
      const trustStatus = config.hooks.state[KEY] ? "trusted" : "untrusted";
      const hook = {
        key: KEY,
        handlerType: "mcpTool",
        server: server(),
        enabled: true,
        trustStatus,
      };
      return { data: [{ hooks: [hook] }] };
    },
    async "mcpServer/tool/call"({ threadId, tool: name, arguments: args }) {
      const { url, http_headers: headers } = config[`mcp_servers.${server()}`];
      const params = { name, arguments: args, _meta: { threadId } };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
      return (await (await fetch(url, { method: "POST", headers, body })).json()).result;
    },
  });
  await using codex = await connect({ url: fake.url });
  const install = (hooks) =>
    newRelay().install(codex, hooks, (given) => codex.startThread({ config: (config = given) }));
  expect((await install({ preToolUse() {} })).state).toBe("idle");
  await expect(install({ postToolUse() {} })).rejects.toMatchObject({
    kind: "policy",
    message: expect.stringContaining("POSIX shell"),
  });
});
