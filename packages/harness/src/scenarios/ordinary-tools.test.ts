// Tools and schemas as other agent libraries take them.
import { declaredToolName } from "@codex-harness/client/internal";
import { calls, MODELS, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { harnessRig, hostTool } from "../../test/rig.ts";

const call = (name, args) => calls(declaredToolName(name), args, "host");

test("a renamed tool keeps its name in hooks, events and records, late or not, and a bad one costs only itself", async () => {
  const rig = await harnessRig({
    model: MODELS.plain,
    script: [
      call("acme.lookup"),
      says("One"),
      calls("mcp__docs__search", {}, "host"),
      says("Two"),
      says("Three"),
    ],
  });
  const hooked = [];
  const hooks = { before_tool_call: ({ toolName }) => void hooked.push(toolName) };
  const bad = [
    hostTool("bad", { parameters: { $ref: "#/gone" } }),
    { name: "idle" },
    null,
    { ...hostTool("pay"), needsApproval: true },
  ];
  const early = [hostTool("acme.lookup"), ...bad];
  const host = rig.mirrored({ hooks, tools: [...early, hostTool("mcp__docs__search")] });
  const turns = [await rig.run("Go", { ...host, tools: early }), await rig.run("Go", host)];

  const names = ["acme.lookup", "mcp__docs__search"];
  const ends = turns.flatMap(({ events }) => events.filter(({ status }) => status === "completed"));
  expect(
    ends.filter(({ type }) => type === "tool").map(({ name, output }) => [name, output]),
  ).toEqual(names.map((name) => [name, `${name} ran`]));
  expect(hooked).toEqual(names);
  const records = await Array.fromAsync(host.transcript.read());
  expect(records.flatMap(({ tool }) => tool?.name ?? []).toReversed()).toEqual(names);
  expect(turns.map(({ notices }) => notices.length)).toEqual([4, 0]);
  expect(turns[0].notices.join()).toMatch(
    /"bad" was left out.*#\/gone.*"idle" was left out.*"pay" was left out/,
  );

  await rig.harness.detach({ session: "s" });
  expect(await rig.run("Go", host)).toMatchObject({ status: "completed" });
  const replayed = rig.last().body.input.filter(({ type }) => type === "function_call");
  expect(replayed.map(({ name }) => name)).toEqual(names.map((name) => declaredToolName(name)));
});

test("arguments are checked by a Standard Schema, and by a JSON Schema of any draft", async () => {
  const handWritten = {
    "~standard": {
      version: 1,
      vendor: "mine",
      validate: async (value) =>
        value.id
          ? { value: "parsed" }
          : { issues: [{ message: "Missing", path: [{ key: "id" }] }] },
      jsonSchema: { input: () => ({ type: "object" }) },
    },
  };
  const draft3 = {
    properties: {
      pair: { items: [{ type: "string", pattern: "^[\\w-.\\_]+$" }], required: true },
    },
  };
  const fromAiSdk = { [Symbol.for("vercel.ai.schema")]: true, jsonSchema: { required: ["id"] } };
  const python = { properties: { id: { pattern: "(?i)\\A(?P<id>{[a-z]{2}})\\Z" } } };
  const cases = [
    [{ id: z.number() }, { id: 1 }, '{"id":1}', { id: "1" }],
    [fromAiSdk, { id: 1 }, '{"id":1}', {}],
    [python, { id: "{Ab}" }, '{"id":"{Ab}"}', { id: "{Abc}" }],
    [
      z.object({ id: z.number(), n: z.number().default(2) }),
      { id: 1 },
      '{"id":1,"n":2}',
      { id: "1" },
    ],
    [mini.object({ id: mini.number() }), { id: 1 }, '{"id":1}', {}],
    [handWritten, { id: 1 }, "parsed", {}],
    [draft3, { pair: ["a-b"] }, '{"pair":["a-b"]}', { pair: ["a b"] }],
    [draft3, { pair: [] }, '{"pair":[]}', {}],
  ];
  const rig = await harnessRig({
    model: MODELS.plain,
    script: [
      ...cases.flatMap(([, good, , bad], at) => [call(`t${at}`, good), call(`t${at}`, bad)]),
      says("Done"),
    ],
  });
  const tools = cases.map(([parameters], at) =>
    hostTool(`t${at}`, { parameters, execute: (args) => args }),
  );
  await rig.run("Go", { tools });
  expect(rig.last().toolOutputs).toEqual(
    cases.flatMap(([, , output]) => [output, expect.stringContaining("Invalid arguments")]),
  );
});

test("an answer is parsed by a Standard Schema, or by a JSON Schema with optional properties", async () => {
  const rig = await harnessRig({
    script: ['{"value":[{"n":null}]}', '{"value":[{"n":-1}]}', '{"n":null}'].map((json) =>
      says(json),
    ),
  });
  const outputSchema = z.array(z.object({ n: z.number().positive().default(1) }));
  expect((await rig.run("Go", {}, { outputSchema })).output).toEqual([{ n: 1 }]);
  expect((await rig.run("Go", {}, { outputSchema })).error.message).toMatch(/0\.n: Too small/);
  const plain = { type: "object", properties: { n: { type: "number" } } };
  expect(await rig.run("Go", {}, { outputSchema: plain })).toMatchObject({
    text: "{}",
    output: {},
  });
});
