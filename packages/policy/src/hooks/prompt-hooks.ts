import { messageOf } from "@codex-harness/client";
import type { HookRunner } from "./hook-runner.ts";
import type { PromptAddition, TranscriptMessage } from "./hooks.ts";

interface PromptRequest {
  prompt: string;
  recentMessages: (() => Promise<TranscriptMessage[]>) | undefined;
  signal: AbortSignal;
  warn(message: string): Promise<void>;
}

/** Asks each `before_prompt_build`. One that fails adds nothing, and the turn goes on. */
export async function askPromptHooks(
  runner: HookRunner,
  { prompt, recentMessages, signal, warn }: PromptRequest,
): Promise<PromptAddition[]> {
  if (!runner.has("before_prompt_build")) return [];
  const event = { prompt, messages: (await recentMessages?.()) ?? [] };
  const additions: PromptAddition[] = [];
  for (const hook of runner.deciders("before_prompt_build")) {
    try {
      additions.push((await hook(event, { signal })) ?? {});
    } catch (error) {
      signal.throwIfAborted();
      await warn(`A prompt hook failed, and added nothing: ${messageOf(error)}`);
    }
  }
  return additions;
}
