import { CodexError } from "@codex-harness/protocol";

/** A schema as `normalizeSchema` leaves it: draft 2020-12, with every reference to `#` or into `$defs`. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  patternProperties?: Record<string, JsonSchema>;
  propertyNames?: JsonSchema;
  dependentSchemas?: Record<string, JsonSchema>;
  items?: JsonSchema | false;
  prefixItems?: JsonSchema[];
  minItems?: number;
  maxItems?: number;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  not?: JsonSchema;
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  [keyword: string]: unknown;
}

/** Where a schema is within its document. */
export type Path = readonly (string | number)[];

export const DEFINITIONS = "#/$defs/";

/** Codex reads no JSON that is nested 128 deep, and a schema is itself nested in a request. */
const LONGEST_PATH = 100;

export function schemaError(path: Path, problem: string): CodexError {
  return new CodexError("invalid", `At ${["#", ...path].join("/")}, the schema ${problem}.`);
}

export function requireShallow(path: Path): void {
  if (path.length > LONGEST_PATH) throw schemaError(path.slice(0, 6), "is nested too deeply");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function jsonTypeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** The types that a schema names, or else the one that its keywords imply. None means any. */
export function typesOf(schema: JsonSchema): string[] {
  if (schema.type) return [schema.type].flat();
  const has = (...keywords: string[]): boolean => keywords.some((keyword) => keyword in schema);
  if (has("properties", "required", "additionalProperties", "patternProperties")) return ["object"];
  if (has("items", "prefixItems")) return ["array"];
  if (has("pattern", "format", "minLength", "maxLength")) return ["string"];
  return has("minimum", "maximum") ? ["number"] : [];
}

export function acceptsNothing({ not }: JsonSchema): boolean {
  return not !== undefined && Object.keys(not).length === 0;
}

export function targetOf(reference: string, root: JsonSchema): JsonSchema | undefined {
  return reference === "#" ? root : root.$defs?.[reference.slice(DEFINITIONS.length)];
}

export function withNote(schema: JsonSchema, note: string): JsonSchema {
  return { ...schema, description: [schema.description, note].filter(Boolean).join(" ") };
}

/** One schema in place of this one's `$ref` and `allOf`. It may accept more than they do together. */
export function inlined(schema: JsonSchema, root: JsonSchema, path: Path): JsonSchema {
  requireShallow(path);
  const { $ref, allOf = [], $defs: _, ...own } = schema;
  const parts = [...($ref ? [targetOf($ref, root) ?? {}] : []), ...allOf];
  return parts.map((part) => inlined(part, root, [...path, "allOf"])).reduce(merged, own);
}

function merged(first: JsonSchema, second: JsonSchema): JsonSchema {
  const both = { ...second, ...first };
  if (first.required && second.required)
    both.required = [...new Set([...first.required, ...second.required])];
  if (first.enum && second.enum)
    both.enum = first.enum.filter((each) => second.enum?.includes(each));
  if (first.type && second.type) {
    const shared = typesOf(first).filter((type) => typesOf(second).includes(type));
    if (shared[0]) both.type = shared.length === 1 ? shared[0] : shared;
  }
  if (first.items && second.items) both.items = { allOf: [first.items, second.items] };
  if (first.properties && second.properties) {
    const properties = new Map(Object.entries(first.properties));
    for (const [name, property] of Object.entries(second.properties)) {
      const earlier = properties.get(name);
      properties.set(name, earlier ? { allOf: [earlier, property] } : property);
    }
    both.properties = Object.fromEntries(properties);
  }
  return both;
}
