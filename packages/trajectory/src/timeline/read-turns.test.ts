import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@codex-harness/client";
import {
  asks,
  compacts,
  cutsStream,
  MODELS,
  patches,
  rejects,
  reviews,
  runs,
  says,
  scratchCodex,
  spawns,
  uses,
  waits,
} from "@codex-harness/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openTrajectories, readTurns } from "../index.ts";

async function recording({ provider, ...options }) {
  const scratch = await scratchCodex(options);
  const trajectories = openTrajectories(join(scratch.root, "trajectories"));
  const codex = await connect({ env: scratch.env, tap: trajectories.tap(), provider });
  onTestFinished(async () => {
    await codex.close();
    trajectories.close();
    await scratch.close();
  });
  const thread = await codex.startThread({
    cwd: scratch.cwd,
    model: options.model ?? MODELS.code,
    sandbox: "workspace-write",
    approvalPolicy: "on-request",
    config: {
      "features.default_mode_request_user_input": true,
      "model_providers.scripted.stream_max_retries": 5,
    },
    handlers: {
      "item/commandExecution/requestApproval": () => sleep(100, { decision: "decline" }),
      "item/tool/requestUserInput": () => ({ answers: { choice: { answers: ["hunter2"] } } }),
    },
  });
  return { ...scratch, trajectories, thread, turns: () => readTurns(trajectories, thread.id) };
}

const outline = ({ spans }, kind) =>
  spans
    .filter((span) => span.kind === kind)
    .map(({ label, problem }) => (problem ? `${label} (${problem})` : label));

test.each(Object.values(MODELS))(
  "on %s, a turn reads back as what it spent its time on",
  async (name) => {
    const { thread, model, turns } = await recording({
      model: name,
      script: [
        [() => sleep(100), uses({ input: 5000, output: 50 }), runs("echo hi; exit 3")],
        // Over a WebSocket, Codex does not tell of its first retry.
        cutsStream(),
        cutsStream(),
        runs("touch a", { escalate: "It must" }),
        patches("*** Add File: notes.md\n+hello"),
        spawns("Count"),
        says("Done"),
      ],
    });
    model.scriptFor("subAgent", runs("echo sub"), says("Counted"));
    model.otherwise(says("Done"));
    const result = await thread.run("Go", { waitForSubAgents: true }).result;

    const [turn, ...more] = turns();
    expect(more).toEqual([]);
    expect(turn).toMatchObject({
      status: "completed",
      prompt: "Go",
      reply: "Done",
      usage: result.usage,
    });
    expect(outline(turn, "tool")).toEqual([
      "$ echo hi; exit 3 (failed)",
      "$ touch a (declined)",
      "add notes.md",
      "spawnAgent",
    ]);
    expect(turn.spans.find(({ kind }) => kind === "tool").details).toMatchObject({
      Output: "hi\n",
      "Exit code": "3",
    });
    expect(outline(turn, "approval")).toEqual(["Approval $ touch a (declined)"]);
    expect(outline(turn, "retry")).toHaveLength(1);
    expect(outline(turn, "model").slice(0, 3)).toEqual([name, `${name} (failed)`, name]);
    expect(turn.samples[0].usage.contextTokens).toBe(5050);
    const subAgent = turn.spans.find(({ children }) => children);
    expect(subAgent.details.Reply).toBe("Counted");
    expect(outline({ spans: subAgent.children }, "tool")).toEqual(["$ echo sub"]);

    for (const waited of ["model", "approval"]) expect(turn.time[waited]).toBeGreaterThan(95);
    expect(Object.values(turn.time).reduce((sum, ms) => sum + ms)).toBe(turn.end - turn.start);
  },
);

test("each kind of turn and ending is told apart, and one that never ended is shown too", async () => {
  const { thread, model, turns } = await recording({
    script: [says("One"), rejects(400, { message: "No way" }), waits(), waits()],
  });
  model.scriptFor("compaction", compacts("Summary"));
  model.scriptFor("review", reviews("Fine"));
  await thread.run("Go").result;
  await thread.compact().result;
  await thread.review({ type: "custom", instructions: "Look" }).result;
  await thread.run("Fail").result;
  const stopped = thread.run("Stop");
  await model.nextRequest();
  await stopped.interrupt();
  thread.run("Hang");
  await model.nextRequest();

  expect(turns().map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    "message completed",
    "compaction completed",
    "review completed",
    "message failed",
    "message interrupted",
    "message unfinished",
  ]);
  expect(turns()[1].spans.map(({ kind }) => kind)).toEqual(["compaction"]);
  expect(turns()[2].reply).toContain("Fine");
  expect(turns()[3].error).toContain("No way");
});

test("with results withheld, calls keep their place and sub-agents are still found", async () => {
  const { thread, model, turns, trajectories } = await recording({
    script: [runs("echo heron"), patches("*** Add File: a\n+heron"), spawns("Count"), says("Done")],
  });
  model.otherwise(says("Done"));
  trajectories.withholdResults();
  await thread.run("Go", { waitForSubAgents: true }).result;
  expect(outline(turns()[0], "tool")).toEqual([
    "$ (withheld)",
    "apply_patch (withheld)",
    "spawnAgent",
  ]);
  expect(outline(turns()[0], "subAgent")).toHaveLength(1);
  expect(JSON.stringify(turns())).not.toContain("heron");
});

test("a question is a wait, and its answer is not recorded", async () => {
  const { thread, model, turns, trajectories } = await recording({
    script: [asks("Password?", ["A", "B"]), says("Done")],
  });
  await thread.run("Go").result;
  expect(outline(turns()[0], "approval")).toEqual(["Question Password?"]);
  expect(model.requests[1].toolOutputs[0]).toContain("hunter2");
  expect(JSON.stringify(trajectories.read(thread.id))).not.toContain("hunter2");
});

test("a turn that was tried again after a silence is one turn, with the reply as the user got it", async () => {
  const { thread, turns } = await recording({
    provider: { silenceMs: 1500 },
    script: [waits(), says("Herons wade.\uE200cite\uE202turn0search0\uE201")],
  });
  await thread.run("Go").result;
  expect(turns()).toMatchObject([{ status: "completed", prompt: "Go", reply: "Herons wade." }]);
  expect(outline(turns()[0], "retry")).toEqual(["The provider was silent"]);
});

test("Codex's change from a WebSocket to HTTP is a retry", async () => {
  const { thread, model, turns } = await recording({});
  model.whenever(({ transport }) => transport === "websocket", cutsStream());
  model.otherwise(says("Done"));
  await thread.run("Go").result;
  expect(outline(turns()[0], "retry").at(-1)).toBe("Trying again over HTTP");
});

test("a request that a steer cuts short still counts as the model's time", async () => {
  const { thread, turns } = await recording({
    script: [says("Long", { midway: waits() }), says("Short")],
  });
  const turn = thread.run("Go");
  for await (const { type, delta } of turn)
    if (type === "text" && delta === "Long") await sleep(100).then(() => turn.steer("Be brief"));
  expect(outline(turns()[0], "model")).toEqual([`${MODELS.code} (steered)`, MODELS.code]);
  expect(outline(turns()[0], "message")).toEqual([
    "User",
    "Assistant (steered)",
    "User",
    "Assistant",
  ]);
});
