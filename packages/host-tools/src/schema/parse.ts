// The one place where a value is checked against a schema, be it a tool's arguments or an answer.
import { CodexError } from "@codex-harness/protocol";
import { normalizeSchema } from "./normalize.ts";
import { isStandardSchema, jsonSchemaOf, type StandardSchema } from "./standard-schema.ts";

/** Loaded on first use. The promise is kept, since a host's module hooks can slow even a repeated `import`. */
let validatorLibrary: Promise<typeof import("@cfworker/json-schema")> | undefined;

/**
 * Resolves with the value as a Standard Schema gives it back, or unchanged if it fits a JSON Schema.
 * A rejection's message starts with `problem`.
 */
export function parseWith(schema: object, value: unknown, problem: string): Promise<unknown> {
  return isStandardSchema(schema)
    ? parseWithStandardSchema(schema, value, problem)
    : parseWithJsonSchema(schema, value, problem);
}

async function parseWithStandardSchema(
  schema: StandardSchema,
  value: unknown,
  problem: string,
): Promise<unknown> {
  const verdict = await schema["~standard"].validate(value);
  if (!verdict.issues) return verdict.value;
  const issues = verdict.issues.map(({ path = [], message }) => {
    const keys = Array.from(path, (step) => String(typeof step === "object" ? step.key : step));
    return keys.length > 0 ? `${keys.join(".")}: ${message}` : message;
  });
  throw new CodexError("invalid", `${problem}: ${issues.join("; ")}`, { cause: verdict.issues });
}

async function parseWithJsonSchema(
  schema: object,
  value: unknown,
  problem: string,
): Promise<unknown> {
  const { Validator } = await (validatorLibrary ??= import("@cfworker/json-schema"));
  const normalized: object = normalizeSchema(jsonSchemaOf(schema));
  const { errors } = new Validator(normalized, "2020-12").validate(value);
  if (errors.length === 0) return value;
  throw new CodexError("invalid", `${problem}: ${errors.map(({ error }) => error).join(" ")}`);
}
