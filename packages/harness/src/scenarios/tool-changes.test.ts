import { connect } from "@codex-harness/client";
import { toolDigests } from "@codex-harness/host-tools";
import {
  calls,
  callsDirectly,
  MODELS,
  PIXEL_PNG,
  processesOf,
  runs,
  says,
} from "@codex-harness/testkit";
import { describe, expect, test, vi } from "vitest";
import { harnessRig, hostTool, remoteRig } from "../../test/rig.ts";

const use = (name, args = {}) => calls(name, args, "host");
const named = (name) =>
  hostTool(name, {
    parameters: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
    execute: (args) => `Hello, ${args.name}`,
  });

function expectOneCachedThread({ model }, requests = model.requests) {
  expect(model.refused).toEqual([]);
  expect(requests.slice(1).map((each, index) => each.extends(requests[index]))).not.toContain(
    false,
  );
}

/** Binds the session to a thread as the first release started one: with no dispatcher. */
async function bindOlderThread(rig, options) {
  const tools = [{ ...hostTool("a"), namespace: "openclaw", deferLoading: true }].map((tool) => ({
    ...tool,
    inputSchema: tool.parameters,
  }));
  await using codex = await connect(options);
  const thread = await codex.startThread({ cwd: rig.cwd, personality: "none", tools });
  await thread.run("The word is heron").result;
  const { id: threadId, cwd, modelProvider } = thread;
  const details = { cwd, modelProvider, searchable: true, earlierThreadIds: [], unused: false };
  await rig.sessions.set("s", { threadId, details: { ...details, tools: toolDigests(tools) } });
  return threadId;
}

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("tools are added, changed and removed on one thread, and each request extends the last", async () => {
    const rig = await harnessRig({ model });
    rig.model.otherwise(says("Done"));
    const turn = async (tools, step) => {
      if (step) rig.model.script(step);
      expect(await rig.run("Go", { tools })).toMatchObject({ text: "Done", notices: [] });
      return rig.last().toolOutputs.at(-1);
    };
    await turn([]);
    expect(await turn([hostTool("a")], use("a"))).toBe("a ran");
    expect(await turn([named("a"), hostTool("b")], use("a", { name: "Ada" }))).toBe("Hello, Ada");
    expect(await turn([named("a"), hostTool("b")], use("a"))).toContain("Invalid arguments");
    await rig.restart();
    expect(await turn([hostTool("b")], use("b"))).toBe("b ran");
    const stale = callsDirectly("call_host_tool", { tool: "a" }, "host_direct");
    expect(await turn([], stale)).toContain("not available");
    expectOneCachedThread(rig);
  });

  test("a declared tool takes its new parameters, is refused once withdrawn, and is announced once", async () => {
    const rig = await harnessRig({ model });
    rig.model.otherwise(says("Done"));
    const picture = hostTool("picture", { catalogMode: "direct-only" });
    await rig.run("Go", { tools: [hostTool("a"), hostTool("b"), picture] });
    await rig.restart();
    rig.model.script(use("a", { name: "Ada" }), use("b"));
    for (const _ of [1, 2]) await rig.run("Go", { tools: [named("a")] });
    expect(rig.last().toolOutputs).toEqual([
      "Hello, Ada",
      expect.stringContaining("not available"),
    ]);
    expect(rig.count("not available now: b, picture.")).toBe(1);
    expectOneCachedThread(rig);
  });

  test.each(["new", "older"])(
    "a late tool on a %s thread has the hooks, approvals, events and records of any other",
    async (age) => {
      const rig = await harnessRig({ model, settings: { redact: ["sk-\\d+"] } });
      rig.model.otherwise(says("Done"));
      const heard = [];
      const hooks = {
        before_tool_call({ toolName, params }) {
          heard.push(`before ${toolName} ${params.id}`);
          if (params.id === 13) return { block: true, blockReason: "Unlucky" };
          return { requireApproval: { title: "Sure?" } };
        },
        after_tool_call: ({ toolName }) => heard.push(`after ${toolName}`),
      };
      const approve = vi.fn(() => "allow-once");
      const host = (...tools) => rig.mirrored({ tools: [hostTool("a"), ...tools], hooks, approve });
      const threadId =
        age === "older" ? await bindOlderThread(rig) : (await rig.run("Hi", host())).threadId;

      rig.model.script(use("late", { id: 1 }), use("late", { id: 13 }));
      const result = await rig.run("Go", host(hostTool("late", { execute: () => "Key: sk-123" })));
      expect(result).toMatchObject({ text: "Done", threadId, notices: [] });
      expect(heard).toEqual(["before late 1", "after late", "before late 13"]);
      expect(approve.mock.calls).toMatchObject([[{ toolName: "late", input: { id: 1 } }, {}]]);
      expect(result.events.filter(({ type }) => type === "tool")).toMatchObject([
        { phase: "start", kind: "host", name: "late", input: { id: 1 } },
        { phase: "end", name: "late", status: "completed", output: "Key: [redacted]" },
        { phase: "start", kind: "host", name: "late" },
        { phase: "end", name: "late", status: "blocked", output: "Unlucky" },
      ]);
      expect((await rig.history()).slice(-3, -1)).toEqual([
        "tool: Key: [redacted]",
        "tool: Unlucky",
      ]);
      expect(rig.count("sk-123")).toBe(0);
    },
  );

  test("an older thread keeps its cache while its tools are the same, and from its first new one on", async () => {
    const rig = await harnessRig({ model });
    rig.model.otherwise(says("Done"));
    const threadId = await bindOlderThread(rig);
    rig.model.script(calls("a", {}, "openclaw"));
    await rig.run("Same", { tools: [hostTool("a")] });
    expect(rig.last().toolOutputs).toEqual(["a ran"]);
    expectOneCachedThread(rig);
    rig.model.requests.length = 0;
    for (const name of ["b", "c", undefined]) {
      if (name) rig.model.script(use(name));
      const tools = [hostTool("a"), ...(name ? [hostTool(name)] : [])];
      expect(await rig.run("Go", { tools })).toMatchObject({ threadId, notices: [] });
      await rig.restart();
    }
    expect(rig.last().toolOutputs.join()).toMatch(/b ran.*c ran/s);
    expectOneCachedThread(rig);
  });
});

test("a late tool's image is an image, and a large schema is given only when asked for", async () => {
  const rig = await harnessRig();
  rig.model.otherwise(says("Done"));
  await rig.run("Hi");
  const camera = hostTool("camera", {
    parameters: { type: "object", description: `${"Long. ".repeat(300)}The end.` },
    execute: () => ({ content: [{ type: "image", data: PIXEL_PNG, mimeType: "image/png" }] }),
  });
  rig.model.script(use("camera"));
  await rig.run("Look", { tools: [camera] });
  expect([rig.last().images.length, rig.count("The end.")]).toEqual([1, 0]);
  rig.model.script(
    callsDirectly("call_host_tool", { tool: "camera", describe: true }, "host_direct"),
  );
  await rig.run("How?", { tools: [camera] });
  expect([rig.last().images.length, rig.count("The end.")]).toEqual([1, 1]);
});

test("a new tool ends no background command", async () => {
  const rig = await harnessRig({
    settings: { appServer: { mode: "yolo" } },
    script: [runs("sleep 300", { yieldMs: 250 }), says("Started"), use("a"), says("Done")],
  });
  await rig.run("Serve");
  await rig.run("Go", { tools: [hostTool("a")] });
  expect(rig.last().toolOutputs.at(-1)).toBe("a ran");
  expect(processesOf(rig).map(({ command }) => command)).toContain("sleep 300");
});

test.each([
  ["an ephemeral thread", harnessRig, { ephemeral: true }],
  ["a thread on a remote server", remoteRig, {}],
])("%s gains a tool too", async (_, makeRig, host) => {
  const rig = await makeRig({ script: [says("Hi"), use("a"), says("Done")] });
  await rig.run("Hi", host);
  await rig.run("Go", { ...host, tools: [hostTool("a")] });
  expect(rig.last().toolOutputs).toEqual(["a ran"]);
  expectOneCachedThread(rig);
});

test("an older thread that may have no MCP server of ours moves to gain a tool, and says why", async () => {
  const requirements = '[mcp_servers.docs.identity]\ncommand = "docs"';
  const rig = await harnessRig({ accounts: [{ id: "work", requirements }], login: "work" });
  rig.model.otherwise(says("Done"));
  await bindOlderThread(rig);
  rig.model.script(calls("b", {}, "openclaw"));
  const { notices } = await rig.run("Go", { tools: [hostTool("a"), hostTool("b")] });
  expect(notices).toContainEqual(expect.stringContaining("cannot be given its new tools"));
  expect([rig.last().toolOutputs, rig.count("heron")]).toEqual([["b ran"], 1]);
});

test("hundreds of late tools are all announced, and any can be called", async () => {
  const rig = await harnessRig({
    script: [
      says("One"),
      callsDirectly("call_host_tool", { tool: "t449" }, "host_direct"),
      says("Two"),
    ],
  });
  await rig.run("First");
  const description = "d".repeat(850);
  const tools = Array.from({ length: 450 }, (_, index) => hostTool(`t${index}`, { description }));
  expect((await rig.run("Second", { tools })).text).toBe("Two");
  expect(JSON.stringify(rig.last().messages("developer")).match(/"t\d+/g)).toHaveLength(450);
  expect(rig.last().toolOutputs).toEqual(["t449 ran"]);
});
