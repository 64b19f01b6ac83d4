// Schemas come in every draft, in OpenAPI's dialect, and with slips that other libraries overlook.
import {
  isRecord,
  type JsonSchema,
  jsonTypeOf,
  type Path,
  requireShallow,
  schemaError,
} from "./json-schema.ts";
import { References } from "./references.ts";

type Written = Record<string, unknown>;

const TYPES = new Set(["string", "number", "integer", "boolean", "object", "array", "null"]);
const TYPE_ALIASES = new Map([
  ["str", "string"],
  ["int", "integer"],
  ["float", "number"],
  ["bool", "boolean"],
  ["dict", "object"],
  ["list", "array"],
]);

/** References are relocated, so nothing needs these. `encrypted` means something else to Codex. */
const DROPPED = /^(\$schema|\$?id|\$anchor|\$defs|definitions|encrypted)$/;
const SCHEMA = /^(not|if|then|else|contains|propertyNames)$/;
const SCHEMA_OR_FALSE = /^(items|additionalProperties|unevaluated(Items|Properties))$/;
const SCHEMA_LIST = /^(anyOf|oneOf|allOf|prefixItems)$/;
const SCHEMA_MAP = /^(properties|patternProperties|dependentSchemas)$/;
const COUNT = /^(min|max)(Items|Length|Properties)$/;
const BOUND = /^(minimum|maximum|exclusiveM(in|ax)imum|multipleOf)$/;

/** A copy of a JSON Schema in draft 2020-12. Throws `invalid`, with the path, for what makes no sense. */
export function normalizeSchema(written: unknown): JsonSchema {
  const document: unknown = JSON.parse(JSON.stringify(written) ?? "null");
  const references = new References(document);
  const root = normalized(document, [], references);
  const definitions: [string, JsonSchema][] = [];
  for (const { name, schema, path } of references.targets.values())
    definitions.push([name, normalized(schema, path, references)]);
  return definitions.length > 0 ? { ...root, $defs: Object.fromEntries(definitions) } : root;
}

function normalized(written: unknown, path: Path, references: References): JsonSchema {
  requireShallow(path);
  if (typeof written === "boolean") return written ? {} : { not: {} };
  if (typeof written === "string" && TYPES.has(written)) return { type: written };
  if (!isRecord(written)) throw schemaError(path, `is ${JSON.stringify(written)}, not an object`);
  const { nullable, ...current } = inCurrentDraft(written);
  const entries = Object.entries(current).flatMap(([keyword, value]) => {
    const isAbsent =
      DROPPED.test(keyword) || (value === null && !/^(const|default)$/.test(keyword));
    const kept = isAbsent ? undefined : valueOf(keyword, value, [...path, keyword], references);
    return kept === undefined ? [] : [[keyword, kept]];
  });
  const schema: JsonSchema = Object.fromEntries(entries);
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (values?.length && !schema.type) schema.type = typeOf(values.map(jsonTypeOf), path) ?? [];
  // zod says of every record that its keys are strings, which would only lengthen the prompt.
  if (JSON.stringify(schema.propertyNames) === '{"type":"string"}') delete schema.propertyNames;
  return nullable === true ? { anyOf: [schema, { type: "null" }] } : schema;
}

function valueOf(keyword: string, value: unknown, path: Path, references: References): unknown {
  const inner = (schema: unknown, ...keys: Path): JsonSchema =>
    normalized(schema, [...path, ...keys], references);
  if (value === undefined) return undefined;
  if (keyword === "type") return typeOf([value].flat(), path);
  if (keyword === "$ref") return references.relocate(value, path.slice(0, -1));
  if (keyword === "description") return typeof value === "string" ? value : undefined;
  if (keyword === "pattern") return unicodePattern(value, path);
  if (keyword === "enum") return listOf(value, path);
  if (SCHEMA.test(keyword)) return inner(value);
  if (SCHEMA_OR_FALSE.test(keyword)) return value === false ? false : inner(value);
  if (SCHEMA_LIST.test(keyword)) return listOf(value, path).map((each, at) => inner(each, at));
  if (SCHEMA_MAP.test(keyword)) {
    // PHP and Lua write an empty object as an empty list.
    if (!isRecord(value) && JSON.stringify(value) !== "[]")
      throw schemaError(path, "needs an object");
    const members = Object.entries(value as Written);
    return Object.fromEntries(members.map(([name, each]) => [name, inner(each, name)]));
  }
  if (COUNT.test(keyword) || BOUND.test(keyword)) {
    const number = Number(value);
    const isCount = Number.isSafeInteger(number) && number >= 0;
    if (COUNT.test(keyword) ? isCount : Number.isFinite(number)) return number;
    throw schemaError(path, `needs a ${COUNT.test(keyword) ? "count" : "number"}`);
  }
  return value;
}

function inCurrentDraft(written: Written): Written {
  const { additionalItems, ...schema } = written;
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = additionalItems;
  }
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const)
    if (typeof schema[flag] === "boolean") schema[flag] = schema[flag] ? schema[bound] : undefined;
  // In draft 3, each property says for itself that it is required.
  const flagged = Object.entries(isRecord(schema.properties) ? schema.properties : {})
    .filter(([, property]) => isRecord(property) && property.required === true)
    .map(([name]) => name);
  const listed = [schema.required].flat().filter((name) => typeof name === "string");
  const required = [...new Set([...listed, ...flagged])];
  schema.required = required.length > 0 || Array.isArray(schema.required) ? required : undefined;
  return schema;
}

function typeOf(written: unknown[], path: Path): string | string[] | undefined {
  const names = written.map((name) => String(name).toLowerCase());
  if (names.includes("any")) return undefined;
  const types = [...new Set(names.map((name) => TYPE_ALIASES.get(name) ?? name))];
  const unknown = types.find((type) => !TYPES.has(type));
  if (unknown !== undefined) throw schemaError(path, `names "${unknown}", which is no JSON type`);
  return types.length > 1 ? types : types[0];
}

function listOf(value: unknown, path: Path): unknown[] {
  if (Array.isArray(value)) return value;
  throw schemaError(path, "needs a list");
}

/** Validators compile patterns in Unicode mode, which refuses the common `\_` and `[\w-.]`. */
function unicodePattern(pattern: unknown, path: Path): string {
  if (typeof pattern !== "string") throw schemaError(path, "needs text");
  const repaired = pattern.replace(/(\\[dsw])-|\\([^])/gi, (whole, set?: string, char = "") => {
    if (set) return `${set}\\x2d`;
    return /[ !"#%&',:;<=>@_`~-]/.test(char) ? `\\x${char.charCodeAt(0).toString(16)}` : whole;
  });
  const usable = [pattern, repaired, inJavaScriptDialect(repaired)].find(compiles);
  if (usable === undefined) throw schemaError(path, "has a pattern that JavaScript cannot compile");
  return usable;
}

const FOREIGN_SYNTAX = new Map([
  ["(?P<", "(?<"],
  ["\\A", "^"],
  ["\\z", "$"],
  ["\\Z", "$"],
]);

/** Servers in Python, Go and Ruby write their own anchors, groups and flags, and leave braces unescaped. */
function inJavaScriptDialect(pattern: string): string {
  return pattern
    .replace(/\(\?P<|\\[pPu]\{[^}]*\}|\\[^]|\{\d+(?:,\d*)?\}|[{}]/g, (token) =>
      token.length === 1 ? `\\${token}` : (FOREIGN_SYNTAX.get(token) ?? token),
    )
    .replace(/^\(\?([ims]+)\)([^]*)/, "(?$1:$2)");
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
