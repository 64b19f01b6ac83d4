// A host that branches a thread and runs its first turn, and is killed on reaching the given step.
import { join } from "node:path";
import { openSessions } from "@codex-harness/sessions";
import { openTranscripts } from "@codex-harness/transcript-mirror";
import { createHarness, resolveSettings } from "../src/index.ts";

const [state, threadId, lastStep] = process.argv.slice(2);
const reached = (step) => step === lastStep && process.kill(process.pid, "SIGKILL");
const store = openSessions(state);
const transcript = openTranscripts(join(state, "transcripts.sqlite")).session("s");

const sessions = {
  ...store,
  async lock(...args) {
    const lease = await store.lock(...args);
    const save = lease.save.bind(lease);
    lease.save = async (binding) => {
      await save(binding);
      const { phase, pinned } = binding.details.branch;
      const pending = binding.threadId ? "thread" : pinned ? "pin" : "pending";
      reached(`recorded ${phase === "pending" ? pending : phase}`);
    };
    return lease;
  },
};
const asked = new Map();
function tap({ message }) {
  if (message.method) asked.set(message.id, message.method);
  else reached(asked.get(message.id));
}
const settings = resolveSettings(
  {},
  { source: "", env: {}, envPrefix: "", defaults: { mode: "ask", homeScope: "user" } },
);
await using harness = createHarness({ settings, sessions, trajectories: { tap: () => tap } });
const mirror = { append: (records) => void (transcript.append(records), reached("mirrored")) };
await harness.supervision.branch({ threadId, session: "s", transcript: () => mirror });
await harness.run({ session: "s", input: "killed" }, { transcript }).result;
