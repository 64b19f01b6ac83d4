import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { declarationOf } from "./declarations.ts";
import { declaredToolName, ownToolName } from "./names.ts";
import { usableTool } from "./usable-tools.ts";

const TEXT = { type: "string" };
const withProperty = (a) => ({ type: "object", properties: { a } });
const shown = (inputSchema) =>
  declarationOf(usableTool({ name: "a", inputSchema, call() {} })).inputSchema;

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
