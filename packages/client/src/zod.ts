// Only methods of the caller's own schemas are used, so importing the client does not load zod.
import type { z } from "zod";
import { CodexError, messageOf } from "./errors.ts";

/** The JSON Schema of what the model must write. Objects are closed, as OpenAI's strict mode asks. */
export function jsonSchemaOf(schema: z.ZodType): object {
  try {
    const { $schema: _, ...json } = schema.toJSONSchema({
      io: "input",
      override: ({ jsonSchema }) => {
        if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= false;
      },
    });
    return json;
  } catch (cause) {
    throw new CodexError(
      "invalid",
      `Use a zod 4 schema that JSON can express: ${messageOf(cause)}`,
      { cause },
    );
  }
}

export async function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  problem: string,
): Promise<z.output<Schema>> {
  const parsed = await schema.safeParseAsync(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new CodexError("invalid", `${problem}: ${issues.join("; ")}`, { cause: parsed.error });
}
