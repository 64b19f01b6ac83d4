import { connect } from "@codex-harness/client";
import { codexRig } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";
import { createHookRelay } from "../src/index.ts";

export const realCodex = codexRig(connect, onTestFinished);

export function newRelay(options) {
  const relay = createHookRelay(options);
  onTestFinished(() => relay.close());
  return relay;
}
