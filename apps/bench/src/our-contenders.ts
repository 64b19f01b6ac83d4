import { join } from "node:path";
import { connect, type Turn } from "@codex-harness/client";
import {
  createHarness,
  type Host,
  resolveSettings,
  type ThreadDetails,
} from "@codex-harness/harness";
import { openSessions } from "@codex-harness/sessions";
import type { Contender, Target } from "./contender.ts";

async function streamedText(turn: Turn): Promise<string> {
  let text = "";
  for await (const event of turn) if (event.type === "text") text += event.delta;
  const { error } = await turn.result;
  if (error) throw new Error(error.message);
  return text;
}

export async function ourClient({ cwd, ...server }: Target): Promise<Contender> {
  const codex = await connect(server);
  const thread = await codex.startThread({ cwd });
  return {
    turn: (prompt) => streamedText(thread.run(prompt)),
    [Symbol.asyncDispose]: () => codex.close(),
  };
}

/** The client under the harness, as both hosts use it: with the session's lock and binding. */
export async function ourHarness(
  { command, args, env, cwd }: Target,
  host: Host = {},
): Promise<Contender> {
  const written = { appServer: { command, args, sandbox: "danger-full-access" } };
  const defaults = { mode: "ask", homeScope: "agent" } as const;
  const settings = resolveSettings(written, { source: "bench", env: {}, envPrefix: "", defaults });
  const resources = new AsyncDisposableStack();
  const sessions = resources.use(openSessions<ThreadDetails>(join(cwd, "../state")));
  const harness = resources.use(createHarness({ settings, sessions }));
  return {
    turn: (input) =>
      streamedText(
        harness.run({ session: "bench", input, cwd }, { ...host, agentHome: env.CODEX_HOME }),
      ),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
