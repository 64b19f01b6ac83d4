import { answerFormat } from "@codex-harness/host-tools";
import { says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { z } from "zod";
import { realCodex } from "../test/rig.ts";

const TEXT = { type: "string" };
const tree = z.object({
  name: z.string().optional(),
  get children() {
    return z.array(tree).optional();
  },
});
const shape = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("dot"), label: z.string().nullable() }),
  z.object({ kind: z.literal("box"), label: z.string().optional() }),
]);
const entries = (object) => ({
  entries: Object.entries(object).map(([key, value]) => ({ key, value })),
});

/** A schema, an answer as strict mode makes the model write it, and what the caller gets. */
const ZOD = [
  [
    z.object({ a: z.string().optional(), b: z.number().default(3), c: z.string().nullish() }),
    { a: null, b: null, c: null },
    { b: 3, c: null },
  ],
  [
    z.array(shape),
    { value: ["dot", "box"].map((kind) => ({ kind, label: null })) },
    [{ kind: "dot", label: null }, { kind: "box" }],
  ],
  [shape, { value: { kind: "box", label: "b" } }, { kind: "box", label: "b" }],
  [z.record(z.string(), z.number()), entries({ a: 1, entries: 2 }), { a: 1, entries: 2 }],
  [z.partialRecord(z.enum(["x", "y"]), z.number()), { x: 1, y: null }, { x: 1 }],
  [z.tuple([z.string(), z.number().optional()]), { item0: "a", item1: null }, ["a"]],
  [z.tuple([z.string()], z.number()), { item0: "a", rest: [1, 2] }, ["a", 1, 2]],
  [z.enum(["yes", "no"]), { value: "no" }, "no"],
  [z.object({ any: z.unknown() }), { any: '{"a":[1]}' }, { any: { a: [1] } }],
  [tree, { name: null, children: [{ name: "a", children: null }] }, { children: [{ name: "a" }] }],
  [
    z.intersection(z.object({ a: z.string() }), z.object({ b: z.number().optional() })),
    { a: "a", b: null },
    { a: "a" },
  ],
  [
    z.object({ a: z.string() }).catchall(z.number()),
    { a: "a", ...entries({ b: 1 }) },
    { a: "a", b: 1 },
  ],
];

const JSON_SCHEMAS = [
  [
    { properties: { a: TEXT, next: { allOf: [{ $ref: "#" }], nullable: true } } },
    { a: "a", next: { a: null, next: null } },
    { a: "a", next: { next: null } },
  ],
  [{ properties: { a: TEXT, b: TEXT }, required: ["a"] }, { a: "a", b: null }, { a: "a" }],
  [{ type: "object" }, entries({ a: "[1]" }), { a: [1] }],
  [{ type: "array", items: [TEXT, { type: "integer" }] }, { item0: "a", item1: 1 }, ["a", 1]],
  [
    {
      $ref: "#/components/Pet",
      components: { Pet: { properties: { tag: { ...TEXT, nullable: true }, age: TEXT } } },
    },
    { tag: null, age: null },
    { tag: null },
  ],
  [
    { properties: { a: TEXT, b: TEXT }, oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    { value: { a: null, b: "b" } },
    { b: "b" },
  ],
  [{ type: ["array", "null"], items: { properties: { a: TEXT } } }, { value: [{ a: null }] }, [{}]],
];

test("schemas that strict mode refuses are rewritten, and their answers turned back", async () => {
  const { start, model } = await realCodex({
    script: [...ZOD, ...JSON_SCHEMAS].map(([, answer]) => says(JSON.stringify(answer))),
  });
  const thread = await start();
  for (const [output, , expected] of ZOD) {
    const result = await thread.run("Go", { output }).result;
    expect(result.error ?? result.output).toStrictEqual(expected);
  }
  for (const [outputSchema, , expected] of JSON_SCHEMAS) {
    const result = await thread.run("Go", { outputSchema }).result;
    expect(result.error ?? JSON.parse(result.text)).toStrictEqual(expected);
  }
  // The answers above are what each schema that was sent asks for.
  for (const [index, [, answer]] of [...ZOD, ...JSON_SCHEMAS].entries()) {
    const sent = z.fromJSONSchema(model.requests[index].body.text.format.schema);
    expect(sent.safeParse(answer).error).toBeUndefined();
  }

  const sent = model.requests.length;
  const outputSchema = { properties: { a: { items: { $ref: "other.json" } } } };
  expect((await thread.run("Go", { outputSchema }).result).error).toEqual({
    kind: "invalid",
    message: expect.stringContaining("#/properties/a/items"),
  });
  expect(model.requests).toHaveLength(sent);
});

test.each([...ZOD.slice(0, 8), ...JSON_SCHEMAS])(
  "an answer in the original shape, from a provider that enforces nothing, is kept (%#)",
  (schema, _, value) => {
    const { restore } = answerFormat({ outputSchema: schema });
    expect(JSON.parse(restore(JSON.stringify(value)))).toStrictEqual(value);
  },
);
