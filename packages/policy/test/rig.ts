import { connect } from "@codex-harness/client";
import { codexRig } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";
import { createPolicyEngine, planPolicy } from "../src/index.ts";

const realCodex = codexRig(connect, onTestFinished);

/** One thread under a policy, on a bare client and the real Codex. */
export async function policyRig(options, { tools = [], ...scratchOptions } = {}) {
  const scratch = await realCodex(scratchOptions);
  const { codex, cwd } = scratch;
  const engine = createPolicyEngine();
  onTestFinished(() => engine.close());
  const threadPolicy = engine.forThread(codex, planPolicy({ cwd, ...options }));
  const thread = await threadPolicy.open((config) =>
    codex.startThread({ cwd, config, tools, sandbox: "workspace-write" }),
  );

  /** Begins a turn whose events, Codex's and the policy's own, all pass `clean` and then `observe`. */
  function begin(turnOptions) {
    const events = [];
    const policy = threadPolicy.beginTurn(thread, { prompt: "Go", emit: pass, ...turnOptions });
    async function pass(raw) {
      const event = await policy.clean(raw);
      if (!event) return;
      events.push(event);
      policy.observe(event);
    }
    return { policy, events, pass, [Symbol.dispose]: () => policy[Symbol.dispose]() };
  }

  async function run(turnOptions) {
    using begun = begin(turnOptions);
    const { policy, events, pass } = begun;
    policy.turnStarted();
    const turn = thread.run("Go", {
      handlers: policy.handlers,
      tools: tools.map((tool) => policy.guard(tool)),
    });
    for await (const event of turn) await pass(event);
    const result = await turn.result;
    policy.turnEnded(result);
    const calls = events.filter(({ type, phase }) => type === "tool" && phase === "end");
    return { ...result, events, calls };
  }
  return { ...scratch, engine, threadPolicy, thread, begin, run };
}
