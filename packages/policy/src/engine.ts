import { createApprovalBridge } from "@codex-harness/approval-bridge";
import type { Codex } from "@codex-harness/client";
import { createHookRelay, type RelayOptions } from "@codex-harness/hook-relay";
import type { PolicyPlan } from "./plan.ts";
import { ThreadPolicy } from "./thread-policy.ts";

/** What all of a program's threads share: the relay that Codex calls, and the allow-always answers. */
export interface PolicyEngine extends AsyncDisposable {
  /** The policy for one thread, from when it is loaded until it is closed. */
  forThread(codex: Codex, plan: PolicyPlan): ThreadPolicy;
  /** Waits for the hooks that observe. From here on, Codex refuses the tool calls of a thread with hooks. */
  close(): Promise<void>;
}

/** Nothing listens until the first thread that needs a hook is opened. */
export function createPolicyEngine(relayOptions: RelayOptions = {}): PolicyEngine {
  const relay = createHookRelay(relayOptions);
  const approvals = createApprovalBridge();
  const runningObservers = new Set<Promise<unknown>>();

  async function close(): Promise<void> {
    await Promise.all([relay.close(), ...runningObservers]);
  }
  return {
    forThread: (codex, plan) =>
      new ThreadPolicy(codex, plan, { relay, approvals, runningObservers }),
    close,
    [Symbol.asyncDispose]: close,
  };
}
