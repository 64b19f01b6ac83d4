import { expect, test } from "vitest";
import { describeChanges } from "./changes.ts";
import { emitTypes } from "./emit-types.ts";
import { parseProtocol } from "./read-protocol.ts";

const request = (name) => ({
  properties: { method: { enum: [name] }, params: { $ref: "#/definitions/v2/PingParams" } },
});
const protocol = (methods, properties) =>
  parseProtocol("1.0.0", {
    ClientRequest: { oneOf: methods.map(request) },
    ClientNotification: { oneOf: [] },
    ServerRequest: { oneOf: [] },
    ServerNotification: { oneOf: [] },
    PingParams: { type: "object", description: "Prose of Codex's", properties, required: ["id"] },
    PingResponse: { type: "object" },
  });

const before = protocol(["ping", "old"], { id: { type: "integer" } });
const after = protocol(["ping"], { id: { type: "string" }, note: { type: ["string", "null"] } });

test("a move of the pin lists each changed method and field", () => {
  expect(describeChanges(before, after)).toEqual([
    "- ClientRequests old: PingParams -> PingResponse",
    "- PingParams.id: number",
    "+ PingParams.id: string",
    "+ PingParams.note?: string | null",
  ]);
  expect(describeChanges(after, after)).toEqual([]);
});

test("the generated types carry shapes and no prose", () => {
  expect(emitTypes(before)).toContain("export type PingParams = { id: number };");
  expect(emitTypes(before)).not.toContain("Prose");
});
