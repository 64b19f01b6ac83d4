import { fieldOf, typeOf } from "./emit-types.ts";
import type { Shape } from "./json-schema.ts";
import type { Protocol } from "./read-protocol.ts";

/** What differs between two protocols, one method, field or variant a line: `+` added, `-` removed. */
export function describeChanges(before: Protocol, after: Protocol): string[] {
  const [old, current] = [new Set(factsOf(before)), new Set(factsOf(after))];
  return [
    ...[...old].filter((fact) => !current.has(fact)).map((fact) => `- ${fact}`),
    ...[...current].filter((fact) => !old.has(fact)).map((fact) => `+ ${fact}`),
  ].toSorted((a, b) => subjectOf(a).localeCompare(subjectOf(b)));
}

const subjectOf = (line: string): string => line.slice(2).replace(/\??:.*/, "");

function factsOf({ maps, types, models }: Protocol): string[] {
  const methods = Object.entries(maps).flatMap(([map, list]) =>
    list.map(
      ({ name, params, result }) =>
        `${map} ${name}: ${typeOf(params)}${result ? ` -> ${typeOf(result)}` : ""}`,
    ),
  );
  return [
    ...methods,
    ...models.map(({ id }) => `model ${id}`),
    ...Object.entries(types).flatMap(([name, shape]) => partsOf(name, shape)),
  ];
}

function partsOf(name: string, shape: Shape): string[] {
  if (shape.kind === "enum") return shape.values.map((v) => `${name}: ${JSON.stringify(v)}`);
  if ("members" in shape) return shape.members.flatMap((member) => partsOf(name, member));
  if (shape.kind !== "object" || shape.fields.length === 0) return [`${name}: ${typeOf(shape)}`];
  const tag = shape.fields.find((field) => field.name === "type")?.shape;
  const variant = tag?.kind === "enum" ? `${name}[${typeOf(tag)}]` : name;
  return shape.fields.map((field) => `${variant}.${fieldOf(field)}`.replace(/ \| undefined$/, ""));
}
