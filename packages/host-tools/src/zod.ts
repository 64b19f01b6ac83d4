// An entry point of its own, so that the client, which imports the rest, never loads zod.
import * as z from "zod";
import { isStandardSchema } from "./schema/standard-schema.ts";

/** The same schema is adapted to the same object, so that its JSON Schema is written only once. */
const adapted = new WeakMap<object, object>();

/**
 * Makes usable the two forms of zod schema that cannot write their own JSON Schema: a plain object
 * of fields, as the MCP SDK takes, and a schema of `zod/mini` or of zod 4 before 4.2. Any other
 * schema is returned as it is.
 */
export function adaptZodSchema(schema: object): object {
  const known = adapted.get(schema);
  if (known) return known;
  const usable = isStandardSchema(schema) ? withJsonSchema(schema) : fieldsAsObject(schema);
  if (usable !== schema) adapted.set(schema, usable);
  return usable;
}

function withJsonSchema(schema: { "~standard": { jsonSchema?: unknown } }): object {
  if (schema["~standard"].jsonSchema || !("_zod" in schema)) return schema;
  const input = (): object => z.toJSONSchema(schema as unknown as z.ZodType, { io: "input" });
  return { "~standard": { ...schema["~standard"], jsonSchema: { input } } };
}

function fieldsAsObject(schema: object): object {
  const fields = Object.values(schema);
  const areZod = fields.length > 0 && fields.every((field) => "_zod" in Object(field));
  return areZod ? z.object(schema as z.ZodRawShape) : schema;
}
