import { declaredToolName } from "@codex-harness/host-tools";
import { calls, MODELS, says } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { z } from "zod";
import { eventsOf, realCodex } from "../test/rig.ts";

const TEXT = { type: "string" };
const withProperty = (a) => ({ type: "object", properties: { a } });
const echo = (name, inputSchema = {}, more = {}) => ({
  name,
  description: "Echoes",
  inputSchema,
  call: (args) => `${name} got ${JSON.stringify(args)}`,
  ...more,
});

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
