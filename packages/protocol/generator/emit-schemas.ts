import type { Shape } from "./json-schema.ts";
import type { Method, Protocol } from "./read-protocol.ts";

export function emitSchemas({ types, maps }: Protocol): string {
  return [
    `import * as z from "zod";`,
    `import { define, keyedUnion, taggedUnion, type MessageSchemas, type RequestSchemas } from "../zod/tolerant.ts";`,
    `import type * as T from "./types.ts";`,
    ...Object.entries(types).map(
      ([name, shape]) =>
        `export const ${name}: z.ZodType<T.${name}> = /* @__PURE__ */ define(() => ${schemaOf(shape)});`,
    ),
    ...Object.entries(maps).map(([name, methods]) => {
      const type = `${name.endsWith("Requests") ? "Request" : "Message"}Schemas<T.${name}>`;
      return `export const ${name}: ${type} = {\n${methods.map(entryOf).join("\n")}\n};`;
    }),
  ].join("\n");
}

function entryOf({ name, params, result }: Method): string {
  const schema = result
    ? `{ params: ${schemaOf(params)}, result: ${schemaOf(result)} }`
    : schemaOf(params);
  return `  ${JSON.stringify(name)}: ${schema},`;
}

function schemaOf(shape: Shape): string {
  switch (shape.kind) {
    case "ref":
      return shape.name;
    case "enum":
      // A newer Codex adds values, so any string passes.
      return shape.values.every((value) => typeof value === "string")
        ? "z.string()"
        : `z.literal(${JSON.stringify(shape.values)})`;
    case "array":
      return `z.array(${schemaOf(shape.item)})`;
    case "union":
      return unionOf(shape.members);
    case "intersection":
      return shape.members.map(schemaOf).reduce((a, b) => `z.intersection(${a}, ${b})`);
    case "object": {
      const fields = shape.fields.map(
        (field) =>
          `${JSON.stringify(field.name)}: ${schemaOf(field.shape)}${field.optional ? ".optional()" : ""}`,
      );
      const rest = shape.rest ? `.catchall(${schemaOf(shape.rest)})` : "";
      return `z.looseObject({ ${fields.join(", ")} })${rest}`;
    }
    default:
      return `z.${shape.kind}()`;
  }
}

/** Codex's enums come in two spellings: `{ type: "a", … }`, and `"a" | { b: … }`. */
function unionOf(members: Shape[]): string {
  const variants = `[${members.map(schemaOf).join(", ")}]`;
  const [first = new Map<string, unknown[]>(), ...others] = members.map(tagsOf);
  const tag = [...first.keys()].find((name) => others.every((tags) => tags.has(name)));
  if (tag) {
    const tags = [first, ...others].map((candidates) => candidates.get(tag));
    return `taggedUnion(${JSON.stringify(tag)}, ${JSON.stringify(tags)}, ${variants})`;
  }
  const keys = members.filter((member) => member.kind !== "enum").map(onlyKeyOf);
  return keys.length > 0 && keys.every(Boolean)
    ? `keyedUnion(${JSON.stringify(keys)}, ${variants})`
    : `z.union(${variants})`;
}

function tagsOf(shape: Shape): Map<string, unknown[]> {
  const fields = shape.kind === "object" ? shape.fields : [];
  const own = fields.flatMap(({ name, shape: value, optional }) =>
    value.kind === "enum" && !optional ? [[name, value.values] as const] : [],
  );
  const parts = shape.kind === "intersection" ? shape.members : [];
  return new Map([...own, ...parts.flatMap((part) => [...tagsOf(part)])]);
}

function onlyKeyOf(shape: Shape): string | undefined {
  const [field, ...more] = shape.kind === "object" ? shape.fields : [];
  return more.length === 0 && !field?.optional ? field?.name : undefined;
}
