import { connect } from "@codex-harness/client";
import { scratchCodex } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";

/** The real Codex on a scratch home with the scripted model. */
export async function realCodex({ env, ...options } = {}) {
  const scratch = await scratchCodex(options);
  const codex = await connect({ env: { ...scratch.env, ...env } });
  onTestFinished(() => codex.close().then(scratch.close));
  return {
    ...scratch,
    codex,
    outputs: () => scratch.model.requests.findLast(({ caller }) => caller === "main").toolOutputs,
  };
}
