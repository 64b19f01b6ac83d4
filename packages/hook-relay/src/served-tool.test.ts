import { toolDispatcher } from "@codex-harness/client";
import { callsMcp, MODELS, says } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { newRelay, realCodex } from "../test/rig.ts";

test.each(Object.values(MODELS))(
  "on %s, a thread that has started gains a tool, and only the model's call runs it",
  async (model) => {
    const { codex, cwd, outputs } = await realCodex({
      model,
      script: [says("One"), callsMcp("late", "call_host_tool", { tool: "pay" }), says("Two")],
    });
    const first = await codex.startThread({ cwd });
    await first.run("Go").result;
    await first.close();

    const call = vi.fn(() => "Paid");
    const tool = toolDispatcher([{ name: "pay", description: "", inputSchema: {}, call }]);
    const thread = await newRelay().serveTool(codex, { server: "late", tool }, (config) =>
      codex.resumeThread(first.id, { config }),
    );
    expect((await thread.run("Pay").result).text).toBe("Two");
    expect(outputs()).toEqual([expect.stringContaining("Paid")]);
    expect(call).toHaveBeenCalledOnce();
  },
);
