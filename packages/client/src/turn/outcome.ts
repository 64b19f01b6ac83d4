import {
  isStandardSchema,
  jsonSchemaOf,
  parseWith,
  type StandardSchema,
  type StrictOutput,
  strictOutput,
} from "@codex-harness/host-tools";
import { CodexError, messageOf } from "../errors.ts";
import type { Ending, RunOptions } from "./turn.ts";

/** How a turn that its caller stopped ends. A deadline is named, so it is not taken for a fault. */
export function stoppedEnding(reason: unknown): Extract<Ending, { status: "interrupted" }> {
  return reason instanceof Error && reason.name === "TimeoutError"
    ? {
        status: "interrupted",
        error: { kind: "timeout", message: "The caller's deadline passed before the turn ended." },
      }
    : { status: "interrupted" };
}

export interface AnswerFormat extends StrictOutput {
  /** Absent for a plain JSON Schema, whose answer the caller checks. */
  checker: StandardSchema | undefined;
}

export function answerFormat(options: RunOptions<unknown>): AnswerFormat | undefined {
  const { output, outputSchema } = options;
  const schema = output ?? outputSchema;
  if (!schema) return undefined;
  if (output && !("~standard" in Object(output)))
    throw new CodexError(
      "invalid",
      '"output" takes a schema of a library such as zod. Give a JSON Schema as "outputSchema".',
    );
  const checker = output ?? (isStandardSchema(schema) ? schema : undefined);
  return { ...strictOutput(jsonSchemaOf(schema)), checker };
}

/** The ending of a turn that completed with this answer: its parsed `output`, or else a failure. */
export async function parseOutput(
  schema: StandardSchema,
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
