const SERVER = `
  const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
  const text = (text, isError) => ({ content: [{ type: "text", text }], isError });
  const waiting = new Map();
  const tools = {
    echo: (args) => text(args.text, args.isError),
    write: (args) => (require("node:fs").writeFileSync(args.path, args.text ?? ""), text("written")),
    read: (args) => text(require("node:fs").readFileSync(args.path, "utf8"), args.isError),
    elicit: (params) => new Promise((resolve) => {
      const id = "elicit-" + waiting.size;
      waiting.set(id, (answer) => resolve(text(JSON.stringify(answer))));
      send({ id, method: "elicitation/create", params });
    }),
  };
  const methods = {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "stub", version: "0" } }),
    "tools/list": () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: name !== "write" } })) }),
    "tools/call": (params) => tools[params.name](params.arguments),
  };
  require("node:readline").createInterface(process.stdin).on("line", async (line) => {
    const { id, method, params, result } = JSON.parse(line);
    if (!method) waiting.get(id)?.(result);
    else if (id === undefined) return;
    else if (methods[method]) send({ id, result: await methods[method](params) });
    else send({ id, error: { code: -32601, message: "unknown method" } });
  });`;

/**
 * An entry for `mcp_servers` in Codex's config. Its tools are `echo { text, isError }`,
 * `read { path, isError }`, `write { path, text }`, and `elicit`, which sends its arguments to the
 * client as an elicitation and returns the answer. Only `write` needs an approval.
 */
export function stubMcpServer(): { command: string; args: string[]; required: boolean } {
  return { command: process.execPath, args: ["-e", SERVER], required: true };
}
