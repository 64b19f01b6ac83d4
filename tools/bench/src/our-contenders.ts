import { join } from "node:path";
import { connect, type Thread, type Turn } from "@codex-harness/client";
import { type Harness, type Host, openHarness } from "@codex-harness/harness";
import type { Transcripts } from "@codex-harness/transcript-mirror";
import { commonReply, type Contender, type Target } from "./contender.ts";

async function streamedText(turn: Turn): Promise<string> {
  let text = "";
  for await (const event of turn) {
    if (event.type === "text") text += event.delta;
    // A mirror that fails says so in a notice, and the turn is then cheaper than it should be.
    else if (event.type === "notice" && event.lasting)
      throw new Error(`A turn gave a notice: ${event.message}`);
  }
  const { error } = await turn.result;
  if (error) throw new Error(error.message);
  return text;
}

export async function ourClient({ cwd, ...server }: Target, count: number = 1): Promise<Contender> {
  const codex = await connect(server);
  const threads: Thread[] = [];
  while (threads.length < count) threads.push(await codex.startThread({ cwd }));
  return {
    turn: (prompt) => commonReply(threads.map((thread) => streamedText(thread.run(prompt)))),
    [Symbol.asyncDispose]: () => codex.close(),
  };
}

export interface HarnessContender extends Contender {
  turn(prompt: string, session?: string): Promise<string>;
  harness: Harness;
  transcripts: Transcripts;
}

/** The client under the harness, with the session's lease and binding, the mirror and trajectories. */
export async function ourHarness(
  { command, args, env, cwd }: Target,
  additions: Host = {},
): Promise<HarnessContender> {
  const harness = openHarness({
    state: join(cwd, "../state"),
    settings: { appServer: { command, args, sandbox: "danger-full-access", homeScope: "agent" } },
  });
  const host = { ...additions, agentHome: env.CODEX_HOME };
  return {
    harness,
    transcripts: harness.transcripts,
    turn: (input, session = "bench") => streamedText(harness.run({ session, input, cwd }, host)),
    [Symbol.asyncDispose]: () => harness.close(),
  };
}
