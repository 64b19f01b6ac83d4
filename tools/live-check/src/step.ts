// A step judges by effects, and says what it saw.
import { CodexError, type StartThreadOptions, type Thread, type Turn } from "@codex-harness/client";
import type { LiveSession } from "./live-session.ts";

export interface StepContext {
  /** An empty folder, removed afterwards. */
  cwd: string;
  /** A word that the model cannot guess. */
  word: string;
  signal: AbortSignal;
  openThread(options?: Pick<StartThreadOptions, "tools" | "handlers">): Promise<Thread>;
  openSession(): LiveSession;
}

export interface Step {
  name: string;
  /** For a failure that has no more particular one. */
  cure: string;
  run(context: StepContext): Promise<string>;
}

export const TRY_AGAIN: string =
  "Run it again, since a model may ignore a request. If it fails again, try another with --model.";

export async function answerOf({ result }: Turn<unknown>): Promise<string> {
  const { status, text, error } = await result;
  if (status === "completed") return text;
  throw new CodexError(error?.kind ?? "internal", error?.message ?? "The turn was stopped.");
}

export function expectWord(word: string, answer: string): void {
  if (!answer.toLowerCase().includes(word))
    throw new Error(`The answer should have been "${word}", but was ${quote(answer)}.`);
}

export const quote = (text: string): string => JSON.stringify(text.slice(0, 200));
