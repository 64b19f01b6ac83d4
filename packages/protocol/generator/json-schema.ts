/** The part of JSON Schema that Codex's dump uses to describe shapes. */
export type Schema = boolean | SchemaObject;

export interface SchemaObject {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  items?: Schema | Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
}

/** A schema reduced to its structure, so that both emitters read JSON Schema the same way. */
export type Shape =
  | { kind: "unknown" | "never" | "null" | "string" | "number" | "boolean" }
  | { kind: "ref"; name: string }
  | { kind: "enum"; values: unknown[] }
  | { kind: "array"; item: Shape }
  | { kind: "object"; fields: Field[]; rest: Shape | undefined }
  | { kind: "union"; members: Shape[] }
  | { kind: "intersection"; members: Shape[] };

export interface Field {
  name: string;
  shape: Shape;
  optional: boolean;
}

export function toShape(schema: Schema): Shape {
  if (typeof schema === "boolean") return { kind: schema ? "unknown" : "never" };
  if (schema.$ref) return { kind: "ref", name: schema.$ref.replace(/.*\//, "") };
  if ("const" in schema) return { kind: "enum", values: [schema.const] };
  if (schema.enum) return { kind: "enum", values: schema.enum };

  const parts = (schema.allOf ?? []).map(toShape);
  // Where both are given, `anyOf` has the shapes and `oneOf` only makes them exclusive.
  const variants = schema.anyOf ?? schema.oneOf;
  if (schema.type && (schema.properties || !variants)) {
    const types = [schema.type].flat().map((type) => shapeOfType(type, schema));
    parts.push(combine("union", types));
  }
  if (variants) parts.push(combine("union", variants.map(toShape)));
  return combine("intersection", parts);
}

function combine(kind: "union" | "intersection", members: Shape[]): Shape {
  return members.length > 1 ? { kind, members } : (members[0] ?? { kind: "unknown" });
}

function shapeOfType(type: string, schema: SchemaObject): Shape {
  switch (type) {
    case "null":
    case "string":
    case "number":
    case "boolean":
      return { kind: type };
    case "integer":
      return { kind: "number" };
    case "array":
      return { kind: "array", item: combine("union", [schema.items ?? true].flat().map(toShape)) };
    case "object":
      return {
        kind: "object",
        fields: Object.entries(schema.properties ?? {}).map(([name, field]) => ({
          name,
          shape: toShape(field),
          optional: !schema.required?.includes(name),
        })),
        rest: schema.additionalProperties ? toShape(schema.additionalProperties) : undefined,
      };
    default:
      throw new Error(`Codex's schema uses the type "${type}", which the generator does not know.`);
  }
}
