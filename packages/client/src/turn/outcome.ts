import type { z } from "zod";
import { messageOf } from "../errors.ts";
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
