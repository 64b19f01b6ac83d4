import { expect, test } from "vitest";
import { strictOutput } from "./strict-output.ts";

const TEXT = { type: "string" };

test("turning an answer back rounds no number, and one that needs no change is kept as written", () => {
  const { restore } = strictOutput({ properties: { id: { type: "integer" }, note: TEXT } });
  expect(restore('{"id": 9007199254740993, "note": null}')).toBe('{"id":9007199254740993}');
  expect(restore('{ "id": 1, "note": "a" }')).toBe('{ "id": 1, "note": "a" }');
});

test("a constraint that strict mode lacks is put in words", () => {
  const link = { ...TEXT, format: "uri", pattern: "^(?!x)", default: "a", maxLength: 9 };
  expect(strictOutput({ properties: { link }, required: ["link"] }).schema.properties.link).toEqual(
    {
      ...TEXT,
      maxLength: 9,
      description: '{"format":"uri","pattern":"^(?!x)","default":"a"}',
    },
  );
});
