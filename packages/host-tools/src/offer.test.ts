import { expect, test } from "vitest";
import { toolDigests } from "./changes.ts";
import { checkNamespace } from "./namespaces.ts";
import { ToolOffer } from "./offer.ts";

const named = (name, more) => ({ name, description: "", parameters: {}, execute() {}, ...more });
const threadOf = (offer) => ({ tools: toolDigests(offer.declarations()) });

test("a hook's name is a host tool's only if a tool of the thread or the turn has exactly that name", () => {
  const thread = threadOf(new ToolOffer([named("withdrawn"), named("a.b", { directOnly: true })]));
  const offer = new ToolOffer([named("late")], { thread });
  const ours = ["hostwithdrawn", "host_directa.b", "hostlate", "host_directcall_host_tool"];
  const served = "mcp__host_tools__call_host_tool";
  const others = ["host", "hostname", "hosted_search", "host_directlate", "late", served];
  expect([...ours, ...others].filter((name) => offer.isHostTool(name, thread))).toEqual(ours);
  expect(offer.isHostTool(served, { ...thread, needsToolServer: true })).toBe(true);
});

test.each([
  [{}, "mine"],
  [{ "openclaw/a/b": "" }, "openclaw"],
  [{ "openclaw_direct/call_host_tool": "" }, "openclaw"],
])("a thread with the tools %j has the namespace %s", (tools, namespace) => {
  const offer = new ToolOffer([named("a")], { namespace: "mine", thread: { tools } });
  expect(offer.declarations().map((tool) => tool.namespace)).toEqual([
    namespace,
    `${namespace}_direct`,
  ]);
});

test.each(["host", "openclaw", "my_app2", "webshop", "x".repeat(57)])(
  "%s is a namespace",
  (name) => {
    expect(() => checkNamespace(name)).not.toThrow();
  },
);

test.each([
  "",
  7,
  null,
  "Ba",
  "my-app",
  "my app",
  "a/b",
  "a__b",
  "x".repeat(58),
  "app_direct",
  "functions",
  "web",
  "m",
  "mcp",
  "mcp__docs",
  "apply",
  "view",
  "clock",
  "collaborations",
])("%j is refused as a namespace", (name) => {
  expect(() => checkNamespace(name)).toThrow(expect.objectContaining({ kind: "invalid" }));
});

test("a schema that is changed in place is announced, but not one that is only reworded", () => {
  const parameters = { type: "object", properties: { id: { type: "number" } } };
  const offer = () => new ToolOffer([named("a", { parameters })]);
  const thread = threadOf(offer());
  parameters.properties.id.description = "The id";
  expect(offer().announcement(thread)).toBeUndefined();
  parameters.properties.id.type = "string";
  expect(offer().announcement(thread)).toContain("new parameters");
});

test("a digest is what the first release stored for the same schema", () => {
  const parameters = { type: "object", properties: { id: { type: "number" } } };
  expect(toolDigests(new ToolOffer([named("ticket", { parameters })]).tools)).toEqual({
    "host/ticket": "tsADcoH0xZumj9usibXAC--c-Z2iK_JHbRAxHx0-pIA",
  });
});
