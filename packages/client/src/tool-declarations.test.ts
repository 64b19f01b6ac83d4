import { calls, MODELS, says } from "@codex-harness/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { eventsOf, realCodex } from "../test/rig.ts";
import { declarationOf, usableTool } from "./tool-declarations.ts";
import { declaredToolName, ownToolName } from "./tool-names.ts";

const TEXT = { type: "string" };
const withProperty = (a) => ({ type: "object", properties: { a } });
const echo = (name, inputSchema = {}, more = {}) => ({
  name,
  description: "Echoes",
  inputSchema,
  call: (args) => `${name} got ${JSON.stringify(args)}`,
  ...more,
});
const shown = (schema) => declarationOf(usableTool(echo("a", schema))).inputSchema;

const cyclic = withProperty();
cyclic.properties.a = cyclic;
const UNUSABLE = [
  echo("x".repeat(129)),
  echo(""),
  echo("acme.lookup"),
  echo("cyclic", cyclic),
  echo("dangling", withProperty({ $ref: "#/nowhere" })),
  echo("nonsense", withProperty({ enum: "a" })),
  echo("fields", { description: z.string() }),
  echo("wrapped", { name: "a", schema: withProperty(TEXT) }),
  echo("bare", { city: TEXT }),
  echo("awaited", Promise.resolve(withProperty(TEXT))),
  echo("dated", z.object({ when: z.date() })),
];
const NAMES = ["mcp__docs__search", "acme.lookup", "天気 now", "a-b", "a_b"];
const ADAPTED = [
  ...NAMES.map((name) => echo(name)),
  echo("tuple", withProperty({ type: "array", items: [TEXT, { type: "number" }] })),
  echo("draft3", withProperty({ ...TEXT, required: true })),
  echo("sloppy", withProperty({ type: "list", description: 3, minItems: "1", items: "string" })),
  echo("union", z.union([z.object({ a: z.string() }), z.object({ b: z.string() })])),
  echo("undescribed", undefined, { description: undefined }),
  echo("list", z.array(z.number().default(0))),
  echo("fetch", {}, { namespace: "web" }),
];

test.each(Object.values(MODELS))("on %s, no tool costs the turn", async (model) => {
  const rig = await realCodex({
    model,
    script: [
      ...NAMES.map((name) => calls(declaredToolName(name, NAMES), {}, "host")),
      calls("list", { value: [1] }, "host"),
      calls("fetch", {}, "tool__web"),
      says("Done"),
      says("Again"),
    ],
  });
  const thread = await rig.start({ tools: [...ADAPTED, ...UNUSABLE] });
  const turn = thread.run("Go");
  const events = await eventsOf(turn);
  expect(await turn.result).toMatchObject({ status: "completed" });
  expect(
    events
      .filter(({ type, phase }) => type === "tool" && phase === "end")
      .map(({ name, output }) => [name, output]),
  ).toEqual([
    ...NAMES.map((name) => [name, `${name} got {}`]),
    ["list", "list got [1]"],
    ["fetch", "fetch got {}"],
  ]);
  expect(events.filter(({ type }) => type === "notice").map(({ message }) => message)).toEqual(
    UNUSABLE.map(({ name }) => expect.stringContaining(`"${name}" was left out`)),
  );
  expect(await eventsOf(thread.run("Go"), "notice")).toEqual([]);
});

test("every name is declared as one that Codex takes, and can be told from it again", async () => {
  const piece = fc.constantFrom(
    "tool__",
    "mcp",
    "_",
    "2E",
    "2D",
    "_2E_",
    ".",
    "-",
    "a",
    "\n",
    "😀",
  );
  await fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), (pieces) => {
      const name = pieces.join("");
      const declared = declaredToolName(name, [name.replaceAll("-", "_")]);
      expect(declared).toMatch(/^(?!mcp(__|$))[\w-]+$/);
      expect(ownToolName(declared)).toBe(name);
    }),
    { numRuns: 2000 },
  );
});

test("the model is shown what a tuple, a draft 3 flag and a union at the root mean", () => {
  expect(shown(withProperty({ items: [TEXT, { type: "number" }], required: true }))).toEqual({
    ...withProperty({
      items: { anyOf: [TEXT, { type: "number" }] },
      description: "In this order: [string, number].",
    }),
    required: ["a"],
  });
  const union = z.discriminatedUnion("do", [
    z.object({ do: z.literal("stop") }),
    z.object({ do: z.literal("go"), to: z.string() }),
  ]);
  expect(shown(union)).toEqual({
    type: "object",
    description: 'Give one of these sets: {do: "stop"}; {do: "go", to}.',
    properties: {
      do: { anyOf: ["stop", "go"].map((word) => ({ ...TEXT, const: word })) },
      to: TEXT,
    },
    required: ["do"],
  });
});
