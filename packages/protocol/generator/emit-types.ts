import type { Field, Shape } from "./json-schema.ts";
import type { Method, Protocol } from "./read-protocol.ts";

export function emitTypes({ types, maps }: Protocol): string {
  return [
    ...Object.entries(types).map(([name, shape]) => `export type ${name} = ${typeOf(shape)};`),
    ...Object.entries(maps).map(
      ([name, methods]) => `export interface ${name} {\n${methods.map(entryOf).join("\n")}\n}`,
    ),
  ].join("\n");
}

function entryOf({ name, params, result }: Method): string {
  const type = result ? `{ params: ${typeOf(params)}; result: ${typeOf(result)} }` : typeOf(params);
  return `  ${JSON.stringify(name)}: ${type};`;
}

export function typeOf(shape: Shape): string {
  switch (shape.kind) {
    case "ref":
      return shape.name;
    case "enum":
      return shape.values.map((value) => JSON.stringify(value)).join(" | ");
    case "array":
      return `Array<${typeOf(shape.item)}>`;
    case "union":
      return shape.members.map(typeOf).join(" | ");
    case "intersection":
      return shape.members.map((member) => `(${typeOf(member)})`).join(" & ");
    case "object": {
      if (shape.fields.length === 0) {
        return `{ [key: string]: ${shape.rest ? typeOf(shape.rest) : "unknown"} }`;
      }
      const rest = shape.rest ? ["[key: string]: unknown"] : [];
      return `{ ${[...shape.fields.map(fieldOf), ...rest].join("; ")} }`;
    }
    default:
      return shape.kind;
  }
}

export function fieldOf({ name, shape, optional }: Field): string {
  const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
  return optional ? `${key}?: ${typeOf(shape)} | undefined` : `${key}: ${typeOf(shape)}`;
}
