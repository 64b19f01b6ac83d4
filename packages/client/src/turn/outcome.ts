import type { RateLimitSnapshot } from "@codex-harness/protocol";
import type { z } from "zod";
import { type Failure, messageOf } from "../errors.ts";
import { parseWith } from "../zod.ts";
import type { Ending } from "./turn.ts";

/** How a turn that its caller stopped ends. A deadline is named, so it is not taken for a fault. */
export function stoppedEnding(reason: unknown): Extract<Ending, { status: "interrupted" }> {
  return reason instanceof Error && reason.name === "TimeoutError"
    ? {
        status: "interrupted",
        error: { kind: "timeout", message: "The caller's deadline passed before the turn ended." },
      }
    : { status: "interrupted" };
}

/** Codex reports when a quota lifts apart from the failure, with the account's rate limits. */
export function withResetTime(error: Failure, limits: RateLimitSnapshot | undefined): Failure {
  const times = [limits?.primary, limits?.secondary].map(
    (window) => (window && window.usedPercent >= 100 && window.resetsAt) || 0,
  );
  const resetsAt = Math.max(...times) * 1000;
  return error.kind === "quota" && resetsAt ? { ...error, resetsAt } : error;
}

export async function parseOutput(
  schema: z.ZodType,
  text: string,
): Promise<Ending & { output?: unknown }> {
  try {
    return {
      status: "completed",
      output: await parseWith(schema, JSON.parse(text), "It does not fit"),
    };
  } catch (error) {
    const message = `The answer is not the JSON that the output schema asks for. ${messageOf(error)}`;
    return { status: "failed", error: { kind: "invalid", message } };
  }
}
