// One turn, in order.
import type { ApprovalBridge } from "@codex-harness/approval-bridge";
import type { DeferredTurnContext, TurnResult } from "@codex-harness/client";
import type { Sessions } from "@codex-harness/sessions";
import type { ThreadDetails } from "./binding.ts";
import { connectOptions } from "./connect-options.ts";
import { planPolicy } from "./hooks/policy-plan.ts";
import { HELD_OUTPUT_NOTE } from "./hooks/redactor.ts";
import { TurnPolicy } from "./hooks/turn-policy.ts";
import type { Host, TurnRequest } from "./host.ts";
import { declarationsOf, offerTools } from "./host-tools.ts";
import { applyLimits } from "./policy.ts";
import type { SessionThreads } from "./session-threads.ts";
import type { Settings } from "./settings/resolve.ts";

/** What all turns of one harness share. */
export interface Shared {
  settings: Settings;
  sessions: Sessions<ThreadDetails>;
  threads: SessionThreads;
  approvals: ApprovalBridge;
  observing: Set<Promise<unknown>>;
}

export async function runTurn(
  { settings, sessions, threads, approvals, observing }: Shared,
  request: TurnRequest,
  host: Host,
  { signal, emit, follow }: DeferredTurnContext<undefined>,
): Promise<TurnResult> {
  const { session, input, effort = null } = request;
  const { serviceTier, passEnv } = settings.appServer;
  const tools = offerTools(host.tools ?? [], settings);
  const limited = applyLimits(settings.policy, host.limits);
  const plan = planPolicy(settings, host, limited);
  if (plan.warning) emit({ type: "notice", message: plan.warning });

  using _lock = await sessions.lock(session, {
    signal,
    onWait: () => emit({ type: "waiting", on: "thread" }),
  });
  using checkout = await threads.checkOut({
    ...request,
    connection: connectOptions(settings, host),
    hooks: { names: plan.relayed, keepWebSearch: plan.keepWebSearch },
    options: {
      ...limited,
      tools: declarationsOf(tools),
      serviceTier,
      passEnv,
      personality: "none",
      config: plan.config,
      signal,
    },
    notice: (message) => emit({ type: "notice", message, lasting: true }),
  });
  const { thread, model = thread.model } = checkout;
  const policy = new TurnPolicy({
    plan,
    host,
    patterns: settings.redact,
    approvals,
    observing,
    session,
    thread,
    model,
    input,
    signal,
    emit,
  });
  using _hooks = checkout.slot.fill(policy.relayHooks);

  thread.configure({ ...limited, model, effort });
  policy.observers.turnStarts();
  const turn = thread.run(input, {
    tools: tools.map((tool) => policy.guard(tool)),
    handlers: policy.handlers,
    additionalContext: plan.redacts
      ? { command_output: { kind: "application", value: HELD_OUTPUT_NOTE } }
      : undefined,
    // The host's authority, and so its tools, hooks and approvals, end with the turn.
    waitForSubAgents: true,
    signal,
  });
  const result = await follow(turn, (event) => {
    if (event.type === "waiting" && event.on === "model") checkout.markUsed();
    return policy.pass(event);
  });
  policy.observers.turnEnded(result);

  // It may have been waiting behind a turn that a dead host left running, which Stop ends too.
  if (result.status === "interrupted" && !result.turnId) await thread.interrupt();
  if (result.error?.kind === "model") checkout.forgetModel();
  return result;
}
