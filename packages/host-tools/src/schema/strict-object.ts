// Strict mode has only closed objects whose every property is required.
import { WrittenNumber } from "./exact-json.ts";
import { acceptsNothing, isRecord, type JsonSchema, type Path } from "./json-schema.ts";

/** A schema that strict mode accepts, and the way back from a value of it to one of the original. */
export interface Rewrite {
  schema: JsonSchema;
  /** A value that has the original's shape already, as from a provider that enforces nothing, is kept. */
  restore(value: unknown): unknown;
}

export interface Rewriter {
  rewrite(schema: JsonSchema, path: Path): Rewrite;
  hasShape(schema: JsonSchema, value: unknown): boolean;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof WrittenNumber);
}

export function closedObject(properties: Record<string, JsonSchema>): JsonSchema {
  const required = Object.keys(properties);
  return {
    type: "object",
    properties,
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

/** An optional property becomes a nullable one, and properties of any name become a list of entries. */
export function strictObject(schema: JsonSchema, path: Path, rewriter: Rewriter): Rewrite {
  const fields = new Map<string, Rewrite>();
  for (const [name, property] of namedProperties(schema)) {
    const isRequired = schema.required?.includes(name);
    if (!isRequired && acceptsNothing(property)) continue;
    const field = rewriter.rewrite(property, [...path, "properties", name]);
    fields.set(name, isRequired ? field : optional(field, rewriter));
  }
  const others = otherProperties(schema);
  const other = others && rewriter.rewrite(others, [...path, "additionalProperties"]);
  let listName = "entries";
  while (fields.has(listName)) listName = `other_${listName}`;
  const properties = Object.fromEntries([...fields].map(([name, field]) => [name, field.schema]));
  if (other)
    properties[listName] = {
      type: "array",
      description: `This object's ${fields.size > 0 ? "other " : ""}properties, one entry for each.`,
      items: closedObject({ key: { type: "string" }, value: other.schema }),
    };

  function restoreEntry([name, value]: [string, unknown]): [string, unknown][] {
    if (other && name === listName && isEntryList(value))
      return value.map((entry) => [entry.key, other.restore(entry.value)]);
    const field = fields.get(name);
    const restored = field ? field.restore(value) : value;
    return restored === undefined ? [] : [[name, restored]];
  }
  return {
    schema: { ...(schema.required && { required: [] }), ...closedObject(properties) },
    restore: (value) =>
      isObject(value) ? Object.fromEntries(Object.entries(value).flatMap(restoreEntry)) : value,
  };
}

function optional(field: Rewrite, rewriter: Rewriter): Rewrite {
  const isNullable = (): boolean => rewriter.hasShape(field.schema, null);
  return {
    schema: isNullable() ? field.schema : { anyOf: [field.schema, { type: "null" }] },
    restore: (value) => (value === null && !isNullable() ? undefined : field.restore(value)),
  };
}

/** Once the object is closed, the model can write only these, so those that a condition asks for count too. */
function namedProperties(schema: JsonSchema): Map<string, JsonSchema> {
  const named = new Map(Object.entries(schema.properties ?? {}));
  const conditional = [schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})];
  for (const part of conditional as (JsonSchema | undefined)[])
    for (const [name, property] of Object.entries(part?.properties ?? {}))
      if (!named.has(name)) named.set(name, property);
  const { additionalProperties: others, propertyNames, required = [] } = schema;
  for (const name of [...(propertyNames?.enum ?? []).map(String), ...required])
    if (!named.has(name)) named.set(name, typeof others === "object" ? others : {});
  return named;
}

/** An object that names its properties, and merely tolerates others, is given none. */
function otherProperties(schema: JsonSchema): JsonSchema | undefined {
  const { properties, patternProperties = {}, additionalProperties: others } = schema;
  if (schema.propertyNames?.enum) return undefined;
  const described = Object.values(patternProperties);
  if (typeof others === "object" && Object.keys(others).length > 0 && !acceptsNothing(others))
    described.push(others);
  if (described.length > 0) return described.length > 1 ? { anyOf: described } : described[0];
  const isOpen = others === undefined ? !properties : others !== false;
  return isOpen && Object.keys(properties ?? {}).length === 0 ? {} : undefined;
}

function isEntryList(value: unknown): value is { key: string; value: unknown }[] {
  return (
    Array.isArray(value) &&
    value.every((entry) => isObject(entry) && typeof entry.key === "string" && "value" in entry)
  );
}

/** A tuple becomes an object with a property for each position, and `rest` for the items after those. */
export function strictTuple(schema: JsonSchema, path: Path, rewriter: Rewriter): Rewrite {
  const { prefixItems = [], items, minItems = 0 } = schema;
  const positions = prefixItems.map((item, index) => {
    const field = rewriter.rewrite(item, [...path, "prefixItems", index]);
    // Few tuples give a `minItems`, and those that do not still mean all of their items.
    return "minItems" in schema && index >= minItems ? optional(field, rewriter) : field;
  });
  const rest = items && !acceptsNothing(items) && rewriter.rewrite(items, [...path, "items"]);
  const properties = Object.fromEntries(positions.map((field, at) => [`item${at}`, field.schema]));
  if (rest) properties.rest = { type: "array", items: rest.schema };
  return {
    schema: closedObject(properties),
    restore(value) {
      if (!isObject(value)) return value;
      const tuple = positions.map((field, at) => field.restore(value[`item${at}`]));
      if (rest && Array.isArray(value.rest))
        tuple.push(...value.rest.map((item) => rest.restore(item)));
      return tuple.slice(0, tuple.findLastIndex((item) => item !== undefined) + 1);
    },
  };
}
