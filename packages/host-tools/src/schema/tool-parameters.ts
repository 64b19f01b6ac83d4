// What the model is shown of a tool's parameters. Arguments are checked against the tool's own schema,
// so this one may accept more.
import { inlined, type JsonSchema, type Path, typesOf, withNote } from "./json-schema.ts";

/** Whether a tool's arguments, which are always an object, could fit the schema. */
export function acceptsObject(root: JsonSchema): boolean {
  return alternativesOf(root, root, []).length > 0;
}

/** OpenAI wants the root to be a plain object, with no union, reference or condition of its own. */
export function declaredParameters(root: JsonSchema): JsonSchema {
  const alternatives = alternativesOf(root, root, []);
  const [first = {}] = alternatives;
  const { not: _, enum: _values, const: _value, ...own } = first;
  const object = alternatives.length > 1 ? unionOf(alternatives) : own;
  return readableByCodex({ ...object, type: "object", ...(root.$defs && { $defs: root.$defs }) });
}

function alternativesOf(schema: JsonSchema, root: JsonSchema, path: Path): JsonSchema[] {
  const { anyOf, oneOf, ...own } = inlined(schema, root, path);
  const types = typesOf(own);
  if (types.length > 0 && !types.includes("object")) return [];
  const branches = anyOf ?? oneOf;
  if (!branches) return [own];
  return branches.flatMap((branch, index) =>
    alternativesOf({ allOf: [own, branch] }, root, [...path, "anyOf", index]),
  );
}

function unionOf(alternatives: JsonSchema[]): JsonSchema {
  const all = alternatives.flatMap(({ properties = {} }) => Object.entries(properties));
  const properties = [...Map.groupBy(all, ([name]) => name)].map(([name, entries]) => [
    name,
    anyOf(entries.map(([, schema]) => schema)),
  ]);
  const required = (alternatives[0]?.required ?? []).filter((name) =>
    alternatives.every((each) => each.required?.includes(name)),
  );
  const description = `Give one of these sets: ${alternatives.map(signatureOf).join("; ")}.`;
  return { description, properties: Object.fromEntries(properties), required };
}

/** Such as `{kind: "move", to, force?}`. */
function signatureOf({ properties = {}, required = [] }: JsonSchema): string {
  const fields = Object.entries(properties).map(([name, schema]) => {
    const value = "const" in schema ? `: ${JSON.stringify(schema.const)}` : "";
    return `${name}${required.includes(name) ? "" : "?"}${value}`;
  });
  return `{${fields.join(", ")}}`;
}

function anyOf(schemas: JsonSchema[]): JsonSchema {
  const distinct = [...new Map(schemas.map((each) => [JSON.stringify(each), each])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
}

/** Codex knows no tuples, and tells the model that a list with no schema for its items holds strings. */
function readableByCodex(given: JsonSchema): JsonSchema {
  const schema = typesOf(given).includes("array") ? asList(given) : { ...given };
  for (const keyword of ["items", "additionalProperties"] as const) {
    const inner = schema[keyword];
    if (typeof inner === "object") schema[keyword] = readableByCodex(inner);
  }
  for (const keyword of ["anyOf", "oneOf", "allOf"] as const)
    if (schema[keyword]) schema[keyword] = schema[keyword].map(readableByCodex);
  for (const keyword of ["properties", "$defs"] as const) {
    const members = schema[keyword] && Object.entries(schema[keyword]);
    if (members)
      schema[keyword] = Object.fromEntries(members.map(([k, each]) => [k, readableByCodex(each)]));
  }
  return schema;
}

function asList({ prefixItems, items, ...list }: JsonSchema): JsonSchema {
  if (!prefixItems) return { ...list, items: items || {} };
  const order = prefixItems.map((item) => item.description ?? (typesOf(item).join("|") || "any"));
  const note = `In this order: [${[...order, ...(items ? ["..."] : [])].join(", ")}].`;
  return withNote({ ...list, items: anyOf([...prefixItems, ...(items ? [items] : [])]) }, note);
}
