import {
  ClientRequests,
  ServerNotifications,
  ServerRequests,
} from "@codex-harness/protocol/schemas";
import { calls, patches, runs, says, thinks } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { realCodex } from "../test/rig.ts";

test("every frame of a real conversation fits the generated schemas", async () => {
  const frames = [];
  const { codex, start } = await realCodex({
    client: { tap: (frame) => frames.push(frame) },
    script: [
      [thinks("Hm"), runs("echo hi", { escalate: "Why not" })],
      patches("*** Add File: a\n+hi"),
      calls("ping", {}, "host"),
      says("Done"),
    ],
  });
  const ping = {
    name: "ping",
    description: "Pings",
    inputSchema: { type: "object" },
    call: () => "pong",
  };
  const thread = await start({ tools: [ping], sandbox: "workspace-write" });
  await thread.run("Go").result;
  await codex.request("thread/turns/list", { threadId: thread.id, itemsView: "full" });
  await codex.request("thread/list");
  await codex.request("model/list");

  const results = new Map();
  const checks = frames.flatMap(({ direction, message: { id, method, params, result } }) => {
    const sent = direction === "sent";
    if (!method)
      return [{ method: `result ${id}`, schema: results.get(`${!sent} ${id}`), value: result }];
    if (id === undefined)
      return sent ? [] : [{ method, schema: ServerNotifications[method], value: params }];
    const schemas = (sent ? ClientRequests : ServerRequests)[method];
    results.set(`${sent} ${id}`, schemas.result);
    // Our JSON-RPC library cannot send `null` as params, and Codex takes `{}` for it.
    const isNull = JSON.stringify(params) === "{}" && schemas.params.safeParse(null).success;
    return [{ method, schema: schemas.params, value: isNull ? null : params }];
  });
  expect(checks.length).toBeGreaterThan(40);
  expect(
    checks.flatMap(
      ({ method, schema, value }) =>
        schema.safeParse(value).error?.issues.map((issue) => ({ method, issue })) ?? [],
    ),
  ).toEqual([]);
});
