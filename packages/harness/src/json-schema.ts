// The client checks values against a Standard Schema. Here every schema that a host may give becomes one.
import {
  isStandardSchema,
  jsonSchemaOf,
  normalizeSchema,
  parseOutput,
  type StandardSchema,
  type TurnResult,
} from "@codex-harness/client";
import * as z from "zod";

/** Kept, since a host's module hooks can make even a repeated `import` slow. */
let library: Promise<typeof import("@cfworker/json-schema")> | undefined;

/** What is wrong with a value, in words, or "" if it fits. */
export async function violations(schema: object, value: unknown): Promise<string> {
  const { Validator } = await (library ??= import("@cfworker/json-schema"));
  const { errors } = new Validator(normalizeSchema(schema) as object, "2020-12").validate(value);
  return errors.map(({ error }) => error).join(" ");
}

/** The MCP SDK takes a plain object of zod fields for a schema, and the AI SDK wraps a JSON Schema. */
function unwrapped(schema: object): object {
  if (Object(schema)[Symbol.for("vercel.ai.schema")]) return fromAiSdk(Object(schema));
  const fields = isStandardSchema(schema) ? [] : Object.values(schema);
  const isShape = fields.length > 0 && fields.every((field) => "_zod" in Object(field));
  return isShape ? z.object(schema as z.ZodRawShape) : schema;
}

/** Its `jsonSchema` is a getter that may throw, so it is read only where that costs just the one tool. */
function fromAiSdk(wrapper: { jsonSchema: object }): StandardSchema {
  const input = (): object => jsonSchemaOf(wrapper.jsonSchema);
  const validate: StandardSchema["~standard"]["validate"] = (value) =>
    asStandardSchema(input())["~standard"].validate(value);
  return { "~standard": { vendor: "ai", validate, jsonSchema: { input } } };
}

/** A schema of `zod/mini`, or of zod before 4.2, has no JSON Schema of its own, so our zod writes it. */
export function describable(given: object): object {
  const schema = unwrapped(given);
  if (!isStandardSchema(schema) || schema["~standard"].jsonSchema || !("_zod" in schema))
    return schema;
  const input = (): object => z.toJSONSchema(schema as unknown as z.ZodType, { io: "input" });
  return { "~standard": { ...schema["~standard"], jsonSchema: { input } } };
}

function asStandardSchema(schema: object): StandardSchema {
  if (isStandardSchema(schema)) return schema;
  const validate: StandardSchema["~standard"]["validate"] = async (value) => {
    const message = await violations(schema, value);
    return message ? { issues: [{ message }] } : { value };
  };
  return { "~standard": { vendor: "json-schema", validate } };
}

/** Gives a completed turn its `output`, or fails it if the answer does not fit. Not every provider enforces a schema. */
export async function checkAnswer(result: TurnResult, schema?: object): Promise<TurnResult> {
  if (!schema || result.status !== "completed") return result;
  const outcome = await parseOutput(asStandardSchema(unwrapped(schema)), result.text);
  return { ...result, ...outcome } as TurnResult;
}
