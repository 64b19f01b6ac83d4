// The client as it is published, inside a user's own ES bundle.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { listeningCodex, says, scratchCodex } from "@codex-harness/testkit";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { findCodex } from "./find-codex.ts";

const run = promisify(execFile);
const PACKAGE = join(import.meta.dirname, "..");
const PROGRAM = `
  import { connect } from "./client/index.js";
  for (const options of JSON.parse(process.argv[2])) {
    const codex = await connect(options);
    console.log((await (await codex.startThread()).run("Go").result).text);
    await codex.close();
  }`;
const AS_NODE_20 = `data:text/javascript,
  Object.defineProperty(process.versions, "node", { value: "20.19.0" });
  delete Promise.withResolvers;`;

test("it runs over stdio and a WebSocket, and on Node 20 says what it needs", async () => {
  await using scratch = await scratchCodex({ script: [says("One"), says("Two")] });
  const command = findCodex();
  await using server = await listeningCodex(scratch, { command, transport: "websocket" });
  const tsup = join(PACKAGE, "node_modules/.bin/tsup");
  await run(tsup, ["--no-dts", "--out-dir", join(scratch.root, "client")], { cwd: PACKAGE });
  const outfile = join(scratch.root, "bundle.mjs");
  await build({
    stdin: { contents: PROGRAM, resolveDir: scratch.root },
    nodePaths: [join(PACKAGE, "node_modules")],
    bundle: true,
    format: "esm",
    platform: "node",
    outfile,
  });
  const targets = JSON.stringify([{ command }, { url: server.url, authToken: server.authToken }]);
  const options = { cwd: scratch.cwd, env: { ...process.env, ...scratch.env } };
  const start = (...flags) => run(process.execPath, [...flags, outfile, targets], options);
  expect((await start()).stdout).toBe("One\nTwo\n");
  await expect(start("--import", AS_NODE_20)).rejects.toThrow(/Node 20.* needs Node 22/);
});
