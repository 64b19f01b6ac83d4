import { CodexError, messageOf } from "@codex-harness/protocol";
import { parseWith } from "./schema/parse.ts";
import { isStandardSchema, jsonSchemaOf } from "./schema/standard-schema.ts";
import { type StrictOutput, strictOutput } from "./schema/strict-output.ts";

/** The two ways to ask for a structured answer. If both are given, `output` is used. */
export interface OutputOptions {
  /** A Standard Schema. */
  output?: object | undefined;
  /** A JSON Schema, or a Standard Schema. */
  outputSchema?: object | undefined;
}

export interface AnswerFormat extends StrictOutput {
  /** Absent for a plain JSON Schema, whose answer the caller checks. */
  checker: object | undefined;
}

export type ParsedAnswer =
  | { status: "completed"; output: unknown; error?: undefined }
  | { status: "failed"; error: { kind: "invalid"; message: string } };

/** The schema that the options ask for, if any. */
export function outputSchemaOf({ output, outputSchema }: OutputOptions): object | undefined {
  if (output && !("~standard" in Object(output)))
    throw new CodexError(
      "invalid",
      '"output" takes a schema of a library such as zod. Give a JSON Schema as "outputSchema".',
    );
  return output ?? outputSchema;
}

/** What to send to Codex for the options' schema, and how to read the answer. */
export function answerFormat(options: OutputOptions): AnswerFormat | undefined {
  const schema = outputSchemaOf(options);
  if (!schema) return undefined;
  const checker = options.output || isStandardSchema(schema) ? schema : undefined;
  return { ...strictOutput(jsonSchemaOf(schema)), checker };
}

/** Not every provider enforces a schema, so a turn that Codex completed can still fail here. */
export async function parseOutput(schema: object, text: string): Promise<ParsedAnswer> {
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
