// One file of tools and an output schema, used by the client, by a harness and as a plugin.
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { createHarness, resolveSettings } from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import { calls, says } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import plugin from "../test/ticket-plugin.ts";
import { cliRig, jsonLines } from "../test/rig.ts";

const PLACES = {
  async client({ cwd }) {
    await using codex = await connect();
    const thread = await codex.startThread({ cwd, tools: plugin.tools });
    return await thread.run("Go", { output: plugin.output }).result;
  },
  async harness({ cwd, state }) {
    const defaults = { mode: "ask", homeScope: "user" };
    const settings = resolveSettings({}, { source: "test", env: {}, envPrefix: "X_", defaults });
    using sessions = openSessions(state);
    await using harness = createHarness({ settings, sessions });
    const request = { session: "s", cwd, input: "Go", output: plugin.output };
    return await harness.run(request, { tools: plugin.tools }).result;
  },
  async plugin({ cli }) {
    const path = join(import.meta.dirname, "../test/ticket-plugin.ts");
    const { stdout } = await cli(["run", "Go", "--json", "--plugin", path]);
    return jsonLines(stdout).at(-1);
  },
};

test.for([
  ["client", "host"],
  ["harness", "host"],
  ["plugin", "openclaw"],
])("in the %s, arguments and the answer are checked and parsed", async ([place, namespace]) => {
  const script = plugin.tools.flatMap(({ name }) => [
    calls(name, { id: 7 }, namespace),
    calls(name, { id: "seven" }, namespace),
  ]);
  const rig = await cliRig({ script: [...script, says('{"open":null}'), says('{"open":-1}')] });
  for (const name of Object.keys(rig.env)) vi.stubEnv(name, rig.env[name]);
  onTestFinished(() => vi.unstubAllEnvs());

  expect(await PLACES[place](rig)).toMatchObject({ status: "completed", output: { open: 0 } });
  const refused = expect.stringContaining("Invalid arguments");
  expect(rig.last().toolOutputs).toEqual(
    ["7 in main", "7 in main", "7 in main", "7"].flatMap((output) => [output, refused]),
  );
  expect(await PLACES[place](rig)).toMatchObject({ status: "failed", error: { kind: "invalid" } });
});
