import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { OPENCLAW, startGateway } from "@codex-harness/gateway-rig";
import { says } from "@codex-harness/testkit";
import { filesOf } from "../manual/markdown.ts";
import { PATH_WITH_NODE_24, type Project, QUIET_NPM } from "./project.ts";

/** The gateway guide's script installs the plugin and Codex in a fresh gateway, which then runs a turn. */
export async function tryPlugin(project: Project, tarballs: string): Promise<void> {
  const script = filesOf("docs/guides/gateway.md")["switch.sh"];
  assert.ok(script, "The gateway guide has no switch.sh.");
  symlinkSync(tarballs, join(project.folder, "tarballs"));
  const programs = join(project.folder, "bin");
  mkdirSync(programs);
  symlinkSync(OPENCLAW, join(programs, "openclaw"));
  // The gateway has a scratch HOME and no registry, but set-up needs the user's to get Codex.
  const npm: Record<string, string> = {};
  for (const key of ["registry", "cache", "userconfig"])
    npm[`npm_config_${key}`] = await project.run(["npm", "config", "get", key]);

  await using gateway = await startGateway(async (config, { state, env }) => {
    const file = join(state, "openclaw.json");
    writeFileSync(file, JSON.stringify(config));
    const PATH = programs + delimiter + PATH_WITH_NODE_24;
    await project.run(["bash", "-e", "-c", script], { ...env, ...npm, ...QUIET_NPM, PATH });
    Object.assign(config, JSON.parse(readFileSync(file, "utf8")));
  });
  gateway.model.script(says("Hello from Codex."));
  const { text } = await gateway.chat("agent:main:main", "Hello");
  assert.equal(text, "Hello from Codex.");
  // The gateway's own runtime would reach the same model, but under another name.
  assert.match(String(gateway.model.requests[0]?.headers.originator), /codex-harness/);
}
