import { expect, test } from "vitest";
import {
  ClientRequests,
  ServerNotifications,
  ServerRequests,
  ThreadItem,
  Turn,
  TurnError,
} from "./schemas.ts";

const message = { type: "agentMessage", id: "m", text: "Hi" };

test.each([
  ["a new field", ThreadItem, { ...message, mood: "calm" }],
  ["a new variant", ThreadItem, { type: "hologram", id: "h" }],
  ["a new enum value", Turn, { id: "t", items: [message], status: "paused" }],
  ["a new error shape", TurnError, { message: "m", codexErrorInfo: { solarFlare: {} } }],
])("%s from a newer Codex passes unchanged", (_, schema, value) => {
  expect(schema.parse(value)).toEqual(value);
});

test.each([
  ["a known variant with a wrong field", ThreadItem, { ...message, text: 7 }],
  ["a missing field", ServerNotifications["item/agentMessage/delta"], { threadId: "t" }],
  ["a request with no input", ClientRequests["turn/start"].params, { threadId: "t" }],
  [
    "a known key with a wrong value",
    ServerRequests["item/commandExecution/requestApproval"].result,
    { decision: { acceptWithExecpolicyAmendment: 1 } },
  ],
])("%s is refused", (_, schema, value) => {
  expect(schema.safeParse(value).success).toBe(false);
});

test("every request has a response schema of its own", () => {
  const requests = Object.entries({ ...ClientRequests, ...ServerRequests });
  expect(requests.length).toBeGreaterThan(150);
  expect(
    requests.filter(([, { result }]) => result.safeParse(7).success).map(([method]) => method),
  ).toEqual([]);
});
