import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  calls,
  callsDirectly,
  callsMcp,
  MODELS,
  patches,
  runs,
  says,
  spawns,
  stubMcpServer,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { harnessRig, hostTool } from "../../test/rig.ts";

const SECRET = "sk-live-0123456789";

/** How each kind of call writes a file, and how it comes to hold the secret in its result. */
const KINDS = {
  exec: { writes: (path) => runs(`touch ${path}`), reads: () => runs("cat secret.txt") },
  apply_patch: {
    writes: (path) => patches(`*** Add File: ${path}\n+hi`),
    reads: () => patches("*** Add File: a-heron.txt\n+hi"),
    word: "a-heron",
  },
  mcp__stub__write: {
    writes: (path) => callsMcp("stub", "write", { path }),
    reads: (cwd) => callsMcp("stub", "read", { path: join(cwd, "secret.txt") }),
  },
};

const MATRIX = Object.values(MODELS).flatMap((model) =>
  ["main", "subAgent"].flatMap((caller) =>
    Object.keys(KINDS).map((toolName) => ({ model, caller, toolName })),
  ),
);

test.each(MATRIX)(
  "$toolName is blocked, rewritten, held and redacted, for the $caller caller on $model",
  async ({ model, caller, toolName }) => {
    const { writes, reads, word = SECRET } = KINDS[toolName];
    const rig = await harnessRig({
      model,
      files: { "secret.txt": `key=${SECRET}` },
      config: { mcp_servers: { stub: stubMcpServer() } },
      settings: { appServer: { mode: "yolo" } },
    });
    const names = ["blocked", "original", "refused", "granted"];
    const steps = [
      ...names.map((name) => writes(join(rig.cwd, name))),
      reads(rig.cwd),
      says("Done"),
    ];
    if (caller === "subAgent") rig.model.script(spawns("Help"), says("Done"));
    rig.model.scriptFor(caller, ...steps);

    const [before, after, prompts] = [[], [], []];
    const nameIn = (params) =>
      [...names, "rewritten"].find((name) => JSON.stringify(params).includes(name));
    const hooks = {
      before_tool_call(call) {
        const name = call.toolName === toolName && nameIn(call.params);
        if (name) before.push(name);
        if (name === "blocked") return { block: true, blockReason: "Not here" };
        if (name === "original")
          return {
            params: JSON.parse(JSON.stringify(call.params).replaceAll("original", "rewritten")),
          };
        return name ? { requireApproval: { title: `May ${name}?` } } : undefined;
      },
      after_tool_call: (call) =>
        call.toolName === toolName && nameIn(call.params) && after.push(nameIn(call.params)),
      redact_tool_result: ({ text }) => ({ text: text.replaceAll(word, "[gone]") }),
    };
    const approve = ({ title, input }) => (
      prompts.push([title, nameIn(input)]),
      title.includes("granted") ? "allow-once" : "deny"
    );
    const { status, events } = await rig.run("Go", { hooks, approve });

    expect(status).toBe("completed");
    expect([...names, "rewritten"].filter((name) => existsSync(join(rig.cwd, name)))).toEqual([
      "granted",
      "rewritten",
    ]);
    expect({ before, after, prompts }).toEqual({
      before: names,
      after: ["rewritten", "granted"],
      prompts: [
        ["May refused?", "refused"],
        ["May granted?", "granted"],
      ],
    });
    const outputs = rig.model.requests
      .findLast((request) => request.caller === caller)
      .toolOutputs.slice(-5);
    expect([outputs[0], outputs[2], outputs[4]]).toEqual(
      ["Not here", "Not approved", "[gone]"].map((text) => expect.stringContaining(text)),
    );
    expect(outputs[4]).not.toContain(word);
    expect(JSON.stringify([rig.model.requests, events])).not.toContain(SECRET);
    expect(
      events
        .filter((event) => event.status === "blocked" && event.type === "tool")
        .map(({ subAgent }) => Boolean(subAgent)),
    ).toEqual([caller !== "main", caller !== "main"]);
  },
);

describe.each(Object.values(MODELS))("on %s", (model) => {
  const never = () => new Promise(() => {});

  test.each([
    [
      "throws",
      () => {
        throw new Error("boom");
      },
      /boom/,
    ],
    ["hangs", never, /did not answer within 200 ms/],
    ["returns a word", () => "allow", /wrong answer/],
    ["mistypes a key", () => ({ blok: true }), /blok/],
    ["blocks with a string", () => ({ block: "yes" }), /wrong answer/],
    ["rewrites to a number", () => ({ params: { command: 7, id: 7 }, block: 0 }), /wrong answer/],
    ["asks with nobody there", () => ({ requireApproval: { title: "May I?" } }), /Not approved/],
  ])(
    "neither a command nor a host tool runs when the hook %s",
    async (_, before_tool_call, told) => {
      let ran = false;
      const rig = await harnessRig({
        model,
        script: [runs("touch marker"), calls("lookup", {}, "host"), says("Done")],
      });
      const host = {
        hooks: { before_tool_call, timeoutMs: 200 },
        tools: [hostTool("lookup", { execute: () => (ran = true) })],
      };
      expect((await rig.run("Go", host)).status).toBe("completed");
      expect(rig.last().toolOutputs).toEqual([
        expect.stringMatching(told),
        expect.stringMatching(told),
      ]);
      expect([existsSync(join(rig.cwd, "marker")), ran]).toEqual([false, false]);
    },
  );

  test("a host tool meets each hook once, under its own name, with one prompt", async () => {
    const log = [];
    const rig = await harnessRig({
      model,
      script: [calls("lookup", { id: 1 }, "host"), says("Done")],
    });
    await rig.run("Go", {
      tools: [hostTool("lookup", { execute: ({ id }) => (log.push(`tool ${id}`), SECRET) })],
      approve: ({ title, input }) => (log.push(`${title} ${input.id}`), "allow-once"),
      hooks: [
        {
          before_tool_call: ({ toolName }) => (
            log.push(`before ${toolName}`),
            { params: { id: 2 }, requireApproval: { title: "A" } }
          ),
        },
        {
          before_tool_call: () => ({ requireApproval: { title: "B" } }),
          redact_tool_result: ({ toolName }) => (log.push(`redact ${toolName}`), { text: "clean" }),
          after_tool_call: ({ toolName, params, result }) =>
            log.push(`after ${toolName} ${params.id} ${result.content[0].text}`),
        },
      ],
    });
    expect(log).toEqual([
      "before lookup",
      "A; B 2",
      "tool 2",
      "redact lookup",
      "after lookup 2 clean",
    ]);
    expect(JSON.stringify(rig.model.requests)).not.toContain(SECRET);
  });

  test("a policy's yes does not open the sandbox, and Codex's own question shows the rewritten command", async () => {
    const prompts = [];
    const rig = await harnessRig({
      model,
      settings: { appServer: { sandbox: "read-only" }, redact: ["unused"] },
      script: [runs("touch old"), runs("touch old", { escalate: "It must" }), says("Done")],
    });
    await rig.run("Go", {
      hooks: {
        before_tool_call: () => ({
          params: { command: "touch new" },
          requireApproval: { title: "May I?" },
        }),
      },
      approve: ({ kind, command, input }) => (
        prompts.push([kind, command ?? input.command]),
        kind === "policy" ? "allow-once" : "deny"
      ),
    });
    expect(prompts).toEqual([
      ["policy", "touch new"],
      ["policy", "touch new"],
      ["command", "touch new"],
    ]);
    expect(["old", "new"].filter((name) => existsSync(join(rig.cwd, name)))).toEqual([]);
  });

  test("a patch written as a shell command is asked about once", async () => {
    const prompts = [];
    const rig = await harnessRig({
      model,
      script: [
        runs("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a\n+hi\n*** End Patch\nEOF"),
        says("Done"),
      ],
    });
    await rig.run("Go", {
      hooks: { before_tool_call: () => ({ requireApproval: { title: "May I?" } }) },
      approve: ({ toolName }) => (prompts.push(toolName), "allow-once"),
    });
    expect([prompts, readFileSync(join(rig.cwd, "a"), "utf8")]).toEqual([["exec"], "hi\n"]);
  });
});

test("a person may take longer than a hook may, unless the hook set a limit", async () => {
  const rig = await harnessRig({
    script: [runs("touch patient"), runs("touch hurried"), says("Done")],
  });
  const withdrawn = [];
  const before_tool_call = ({ params }) => ({
    requireApproval: {
      title: "May I?",
      ...(params.command.includes("hurried") && { timeoutMs: 50 }),
    },
  });
  const approve = (_, signal) =>
    new Promise((resolve) =>
      setTimeout(() => (withdrawn.push(signal.aborted), resolve("allow-once")), 600),
    );
  const { events } = await rig.run("Go", { hooks: { before_tool_call, timeoutMs: 200 }, approve });
  expect(["patient", "hurried"].filter((name) => existsSync(join(rig.cwd, name)))).toEqual([
    "patient",
  ]);
  expect(events).toContainEqual({ type: "waiting", on: "approval" });
  await expect.poll(() => withdrawn).toEqual([false, true]);
});

test("a rewrite that Codex would ignore blocks the call", async () => {
  const rig = await harnessRig({ script: [runs("touch marker"), says("Done")] });
  await rig.run("Go", {
    hooks: { before_tool_call: ({ params }) => ({ params: { ...params, workdir: "/elsewhere" } }) },
  });
  expect([rig.last().toolOutputs[0], existsSync(join(rig.cwd, "marker"))]).toEqual([
    expect.stringContaining("workdir"),
    false,
  ]);
});

test("each turn runs under its own policy, on a thread that is warm, resumed, or began with none", async () => {
  const rig = await harnessRig();
  const tries = async (name, before_tool_call) => {
    rig.model.script(runs(`touch ${name}`), says("Done"));
    return (await rig.run("Go", { hooks: { before_tool_call } })).threadId;
  };
  const block = () => ({ block: true });
  const threads = [
    await tries("a"),
    await tries("b", block),
    await tries("c", () => {}),
    await tries("d", block),
  ];
  await rig.restart();
  threads.push(await tries("e", block), await tries("f"));
  expect(["a", "b", "c", "d", "e", "f"].filter((name) => existsSync(join(rig.cwd, name)))).toEqual([
    "a",
    "c",
    "f",
  ]);
  expect(new Set(threads).size).toBe(1);
});

test("a sub-agent from before the policy is under it when it is given more work", async () => {
  const rig = await harnessRig({
    model: MODELS.code,
    script: [
      callsDirectly("spawn_agent", { task_name: "helper", message: "Hi" }, "collaboration"),
      says("Done"),
    ],
  });
  const reported = Promise.withResolvers();
  rig.model.scriptFor("subAgent", says("Hi"), runs("touch marker"), ({ request }) =>
    reported.resolve(request.toolOutputs.at(-1)),
  );
  await rig.run("Go");
  rig.model.script(
    callsDirectly("followup_task", { target: "helper", message: "More" }, "collaboration"),
    says("Done"),
  );
  await rig.run("Go", {
    hooks: {
      before_tool_call: ({ toolName }) =>
        toolName === "exec" ? { block: true, blockReason: "Not here" } : undefined,
    },
  });
  expect([await reported.promise, existsSync(join(rig.cwd, "marker"))]).toEqual([
    expect.stringContaining("Not here"),
    false,
  ]);
});

test("Stop aborts a hook that never answers", async () => {
  const called = Promise.withResolvers();
  const rig = await harnessRig({ script: [runs("touch marker")] });
  const turn = rig.start("Go", {
    hooks: { before_tool_call: (_, { signal }) => new Promise(() => called.resolve(signal)) },
  });
  const signal = await called.promise;
  await turn.interrupt();
  expect([signal.aborted, existsSync(join(rig.cwd, "marker"))]).toEqual([true, false]);
});

test("approving a command that only quotes a patch does not approve the patch", async () => {
  const body = "*** Add File: marker\n+hi";
  const rig = await harnessRig({
    script: [
      runs(`cat <<'EOF'\n*** Begin Patch\n${body}\n*** End Patch\nEOF`),
      patches(body),
      says("Done"),
    ],
  });
  await rig.run("Go", {
    hooks: { before_tool_call: () => ({ requireApproval: { title: "May I?" } }) },
    approve: ({ toolName }) => (toolName === "exec" ? "allow-once" : "deny"),
  });
  expect([rig.last().toolOutputs[1], existsSync(join(rig.cwd, "marker"))]).toEqual([
    expect.stringContaining("Not approved"),
    false,
  ]);
});

test("a blocked host tool is reported as blocked, and a mistyped hook refuses the turn", async () => {
  const rig = await harnessRig({ script: [calls("lookup", {}, "host"), says("Done")] });
  const { events } = await rig.run("Go", {
    tools: [hostTool("lookup")],
    hooks: { before_tool_call: () => ({ block: true, blockReason: "No" }) },
  });
  expect(events).toContainEqual(
    expect.objectContaining({ name: "lookup", status: "blocked", output: "No" }),
  );
  expect((await rig.run("Go", { hooks: { beforeToolCall() {} } })).error.kind).toBe("invalid");
});
