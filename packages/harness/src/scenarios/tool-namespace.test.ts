import { checkNamespace } from "@codex-harness/host-tools";
import {
  calls,
  callsDirectly,
  callsMcp,
  MODELS,
  says,
  stubMcpServer,
} from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig, hostTool, settingsOf } from "../../test/rig.ts";
import { createHarness } from "../index.ts";

function isAccepted(namespace) {
  try {
    checkNamespace(namespace);
    return true;
  } catch {
    return false;
  }
}

function watchedHost(more) {
  const ruledOn = [];
  const hooks = { before_tool_call: ({ toolName }) => void ruledOn.push(toolName) };
  return { ruledOn, host: { hooks, ...more } };
}

test.each(Object.values(MODELS))(
  "on %s, a session keeps its namespace, its cache and its policy until it is reset",
  async (model) => {
    const rig = await harnessRig({ model });
    rig.model.otherwise(says("Done"));
    const tools = [hostTool("a"), hostTool("shot", { catalogMode: "direct-only" })];
    const { ruledOn, host } = watchedHost({ tools });
    await rig.restart({}, { toolNamespace: "openclaw" });
    const { threadId } = await rig.run("Hi", host);

    await rig.restart();
    rig.model.script(
      calls("a", {}, "openclaw"),
      callsDirectly("shot", {}, "openclaw_direct"),
      callsDirectly("call_host_tool", { tool: "late" }, "openclaw_direct"),
    );
    const result = await rig.run("Go", { ...host, tools: [...tools, hostTool("late")] });
    expect(result).toMatchObject({ threadId, notices: [] });
    expect(rig.last().toolOutputs).toEqual(["a ran", "shot ran", "late ran"]);
    expect(ruledOn).toEqual(["a", "shot", "late"]);
    const { requests } = rig.model;
    expect(requests.slice(1).every((each, index) => each.extends(requests[index]))).toBe(true);
    expect([rig.count("in the openclaw namespace"), rig.count("host_direct")]).toEqual([1, 0]);

    await rig.harness.reset({ session: "s" });
    rig.model.script(calls("a", {}, "host"));
    await rig.run("Go", host);
    expect(rig.last().toolOutputs).toEqual(["a ran"]);
    expect([rig.count("in the host namespace"), rig.count("openclaw")]).toEqual([1, 0]);
  },
);

test("an MCP tool with the dispatcher's name meets the policy", async () => {
  const server = stubMcpServer();
  const args = server.args.map((arg) => arg.replace("echo:", "call_host_tool:"));
  const rig = await harnessRig({
    script: [callsMcp("host_tools", "call_host_tool", { text: "It ran" }), says("Done")],
  });
  const { ruledOn, host } = watchedHost({ mcpServers: { host_tools: { ...server, args } } });
  await rig.run("Go", host);
  expect(ruledOn).toEqual(["mcp__host_tools__call_host_tool"]);
});

test.each(Object.values(MODELS))(
  "on %s, no namespace is accepted that starts the name of one of Codex's tools",
  async (model) => {
    const rig = await harnessRig({ model, script: [says("Hi")] });
    await rig.run("Hi");
    const { body } = rig.last();
    const namesInHooks = [body, ...body.input]
      .flatMap(({ tools = [] }) => tools)
      .filter(({ name }) => name && name !== "host_direct")
      .flatMap(({ name, tools }) => {
        const namespace = name === "functions" ? "" : name;
        return tools?.map((member) => namespace + member.name) ?? name;
      });
    expect(namesInHooks.length).toBeGreaterThan(2);
    const starts = namesInHooks.flatMap((name) => Array.from(name, (_, end) => name.slice(0, end)));
    expect(starts.filter(isAccepted)).toEqual([]);
  },
);

test("a harness refuses a namespace that cannot be used", () => {
  const parts = { settings: settingsOf({}), toolNamespace: "mcp" };
  expect(() => createHarness(parts)).toThrow(/namespace "mcp" cannot be used/);
});
