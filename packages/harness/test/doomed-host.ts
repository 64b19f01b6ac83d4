// A host in a process of its own, for a test to kill. It runs one turn, and prints each tool's start.
import { join } from "node:path";
import { openSessions } from "@codex-harness/sessions";
import { openTranscripts } from "@codex-harness/transcript-mirror";
import { createHarness, resolveSettings } from "../src/index.ts";

const { root, cwd, settings } = JSON.parse(process.argv[2]);
const defaults = { mode: "ask", homeScope: "user" };
const harness = createHarness({
  settings: resolveSettings(settings, { source: "config", env: {}, envPrefix: "X_", defaults }),
  sessions: openSessions(join(root, "state")),
});
const pay = {
  name: "pay",
  description: "Pays",
  parameters: { type: "object" },
  execute: () => new Promise(() => {}),
};
const host = {
  transcript: openTranscripts(join(root, "state/transcripts.sqlite")).session("s"),
  hooks: { before_tool_call() {} },
  tools: [pay],
};
for await (const event of harness.run({ session: "s", cwd, input: "Doomed" }, host))
  if (event.type === "tool") console.log(event.name);
