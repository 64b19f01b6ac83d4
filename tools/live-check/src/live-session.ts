import { join } from "node:path";
import type { Input } from "@codex-harness/client";
import { type HostTool, openHarness } from "@codex-harness/harness";
import { answerOf } from "./step.ts";

/** One session of the harness, whose threads are ephemeral and read-only. */
export interface LiveSession extends AsyncDisposable {
  /** Rejects unless the turn completes. */
  say(input: Input, tools: HostTool[]): Promise<Answer>;
  /** Makes the next turn move to a new thread. */
  detach(): Promise<unknown>;
}

interface Answer {
  text: string;
  threadId: string | undefined;
  notices: string[];
  /** The names of the tools that were called. */
  calls: string[];
  /** The share of the turn's input that the provider had in its cache. */
  cachedShare: number;
}

interface Options {
  /** Both the working folder, and where the session is stored. */
  cwd: string;
  session: string;
  model: string | undefined;
  signal: AbortSignal;
}

export function openLiveSession(request: Options): LiveSession {
  const harness = openHarness({ state: join(request.cwd, request.session) });
  return {
    async say(input, tools) {
      const turn = harness.run(
        { ...request, input },
        {
          tools,
          transcript: harness.transcripts.session(request.session),
          ephemeral: true,
          limits: { sandbox: "read-only" },
        },
      );
      const events = await Array.fromAsync(turn);
      const { threadId, usage } = await turn.result;
      return {
        text: await answerOf(turn),
        threadId,
        notices: events.flatMap((event) => (event.type === "notice" ? event.message : [])),
        calls: events.flatMap((event) =>
          event.type === "tool" && event.phase === "end" ? event.name : [],
        ),
        cachedShare: usage.cachedInputTokens / usage.inputTokens,
      };
    },
    detach: () => harness.detach(request),
    [Symbol.asyncDispose]: () => harness.close(),
  };
}
