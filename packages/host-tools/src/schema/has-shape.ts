import { WrittenNumber } from "./exact-json.ts";
import { isRecord, type JsonSchema, jsonTypeOf, targetOf, typesOf } from "./json-schema.ts";

/** Whether a value has the types, keys and constants of a strict schema. That tells a union's branches apart. */
export function hasShape(schema: JsonSchema, given: unknown, root: JsonSchema): boolean {
  const value = given instanceof WrittenNumber ? Number(given.source) : given;
  if (schema.$ref) {
    const target = targetOf(schema.$ref, root);
    return target !== undefined && hasShape(target, value, root);
  }
  if (schema.anyOf) return schema.anyOf.some((branch) => hasShape(branch, value, root));
  const types = typesOf(schema);
  if (!types.includes(jsonTypeOf(value)) && !(types.includes("integer") && Number.isInteger(value)))
    return false;
  if (Array.isArray(value)) return value.every((item) => hasShape(schema.items || {}, item, root));
  if (!isRecord(value))
    return "const" in schema ? schema.const === value : (schema.enum?.includes(value) ?? true);
  const properties = Object.entries(schema.properties ?? {});
  return (
    properties.length === Object.keys(value).length &&
    properties.every(([name, property]) => hasShape(property, value[name], root))
  );
}
