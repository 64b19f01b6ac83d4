import { join } from "node:path";
import {
  calls,
  callsMcp,
  executes,
  MODELS,
  patches,
  runs,
  says,
  stubMcpServer,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { harnessRig } from "../../test/rig.ts";

const SECRET = "sk-live-0123456789";
const PATTERN = "sk-live-\\d+";

const polls = (yield_time_ms, chars) => (reply) => {
  const session_id = Number(/session(?: ID |_id":)(\d+)/.exec(reply.request.toolOutputs.join())[1]);
  return reply.play(calls("write_stdin", { session_id, yield_time_ms, chars }));
};

describe.each(Object.values(MODELS))("on %s", (model) => {
  /** Plays the steps, and returns all that left us: to the model, as events and to observers. */
  async function everythingSeen(steps, { redact = [PATTERN], hooks } = {}) {
    const rig = await harnessRig({
      model,
      files: { "secret.txt": `a\nkey=${SECRET}\nb\n` },
      config: { mcp_servers: { stub: stubMcpServer() } },
      settings: { redact },
    });
    rig.model.script(...(typeof steps === "function" ? steps(rig.cwd) : steps), says("Done"));
    const observed = [];
    const { status, events } = await rig.run("Go", {
      hooks: { ...hooks, after_tool_call: (call) => observed.push(call) },
    });
    expect(status).toBe("completed");
    return {
      all: JSON.stringify([rig.model.requests, events, observed]),
      events,
      outputs: rig.last().toolOutputs,
    };
  }

  test("without redaction the secret does get out, and output streams", async () => {
    const { outputs, events } = await everythingSeen(
      [runs("sleep 0.5; cat secret.txt; sleep 0.2")],
      { redact: [] },
    );
    expect(outputs[0]).toContain(SECRET);
    expect(events).toContainEqual(
      expect.objectContaining({ phase: "output", delta: expect.stringContaining(SECRET) }),
    );
  });

  test.each([
    [
      "prints it and keeps running",
      [runs("cat secret.txt; sleep 300", { yieldMs: 500 })],
      /session/i,
    ],
    [
      "prints it on stderr, from the background",
      [runs("(cat secret.txt >&2; sleep 300) &", { yieldMs: 500 })],
      /session/i,
    ],
    [
      "is polled to its end",
      [runs("cat secret.txt; sleep 1", { yieldMs: 250 }), polls(10_000)],
      /key=\[redacted\]/,
    ],
    [
      "prints it in two pieces",
      [runs("head -c 12 secret.txt; sleep 0.4; tail -c +13 secret.txt")],
      /key=\[redacted\]/,
    ],
    [
      "has a stray brace",
      [runs("cat secret.txt; }; cat secret.txt; sleep 300; { :", { yieldMs: 500 })],
      /syntax error/,
    ],
    [
      "is ended with Ctrl-C",
      [runs("cat secret.txt; sleep 300", { yieldMs: 250 }), polls(10_000, "\u0003")],
      /130/,
    ],
    ["fails", [runs("cat secret.txt; exit 1")], /key=\[redacted\]/],
  ])("a secret is nowhere when the command %s", async (_, steps, told) => {
    const { all, outputs, events } = await everythingSeen(steps);
    expect(outputs.at(-1)).toMatch(told);
    expect(all).not.toMatch(/sk-liv|0123456789/);
    expect(events.filter(({ phase }) => phase === "output")).toEqual([]);
    expect(events.find(({ kind }) => kind === "command").input.command).not.toContain("eval");
  });

  test("a pattern for the start of a line holds inside JSON too", async () => {
    const { all, outputs } = await everythingSeen(
      [runs(`node -p 'JSON.stringify([fs.readFileSync("secret.txt", "utf8")])'`)],
      { redact: ["^key=.*"] },
    );
    expect([outputs[0], all]).toEqual([
      expect.stringContaining("[redacted]"),
      expect.not.stringContaining(SECRET),
    ]);
  });

  test("a secret that a hook puts in a call, or in its error, goes no further", async () => {
    const before_tool_call = ({ toolName, params }) => {
      if (params.command === "fail") throw new Error(`GET /?key=${SECRET}`);
      return { params: toolName === "exec" ? { command: `true ${SECRET}` } : { token: SECRET } };
    };
    const { all } = await everythingSeen(
      [runs("fail"), runs("true"), callsMcp("stub", "echo", { text: "hi" })],
      { hooks: { before_tool_call } },
    );
    expect([all.includes("GET /?key=[redacted]"), all.includes(SECRET)]).toEqual([true, false]);
  });

  test("the hook sees each result once, when calls overlap too", async () => {
    const seen = [];
    await everythingSeen([["a", "b", "c"].map((word) => runs(`echo ${word}`))], {
      hooks: { redact_tool_result: ({ text }) => void seen.push(text) },
    });
    expect(seen.toSorted((a, b) => a.localeCompare(b))).toEqual(["a\n", "b\n", "c\n"]);
  });

  test("a patch written as a shell command still meets the policy as a patch", async () => {
    const before_tool_call = ({ toolName }) =>
      toolName === "apply_patch" ? { block: true, blockReason: "No patches" } : undefined;
    const { outputs } = await everythingSeen(
      [runs("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a\n+hi\n*** End Patch\nEOF")],
      { hooks: { before_tool_call } },
    );
    expect(outputs[0]).toContain("No patches");
  });

  test("a diff's context is cleaned in events", async () => {
    const { all, events } = await everythingSeen([
      patches("*** Update File: secret.txt\n@@\n-a\n+c"),
    ]);
    expect(events.find(({ kind }) => kind === "patch").input.edits[0].diff).toContain(
      "key=[redacted]",
    );
    expect(all).not.toContain(SECRET);
  });

  test.each([
    ["throws", ({ text }) => Promise.reject(new Error(text))],
    ["hangs", () => new Promise(() => {})],
    ["returns junk", () => "clean"],
  ])("the result is withheld when the hook %s", async (_, redact_tool_result) => {
    const { all, outputs } = await everythingSeen([runs("cat secret.txt")], {
      redact: [],
      hooks: { redact_tool_result, timeoutMs: 200 },
    });
    expect(outputs[0]).toContain("withheld");
    expect(all).not.toContain(SECRET);
  });

  test("an MCP call that fails is cleaned in events, but Codex lets nothing clean it for the model", async () => {
    const { outputs, events } = await everythingSeen((cwd) => [
      callsMcp("stub", "read", { path: join(cwd, "secret.txt"), isError: true }),
    ]);
    expect(JSON.stringify(events)).not.toContain(SECRET);
    // When this fails, Codex has closed the gap: take it out of the manual.
    expect(outputs[0]).toContain(SECRET);
  });

  if (model === MODELS.code) {
    test("code cannot fish a secret from the part of a long result that hooks are not shown", async () => {
      const fishes = `const { output } = await tools.exec_command({ cmd: "seq 20000; cat secret.txt; seq 20000", login: false }); text(output.match(/key=.*/)[0])`;
      const { all, outputs } = await everythingSeen([executes(fishes)]);
      expect(outputs[0]).toContain("truncated");
      expect(all).not.toContain(SECRET);
    });
  }
});
