import type { Approval, ApprovalBridge, Approver } from "@codex-harness/approval-bridge";
import {
  type Codex,
  type Handlers,
  type Input,
  type Thread,
  type Tool,
  type ToolContext,
  type ToolResult,
  toolResultOf,
  type TurnEvent,
} from "@codex-harness/client";
import { type RelayHooks, withoutHold } from "@codex-harness/hook-relay";
import type { PolicyApproval, Trajectories } from "@codex-harness/trajectory";
import type { Host } from "../host.ts";
import type { OfferedTool } from "../host-tools.ts";
import type { Memo } from "../threads/warm-threads.ts";
import type { HookRunner } from "./hook-runner.ts";
import { nativeHooks } from "./native-hooks.ts";
import { Observers } from "./observers.ts";
import type { PolicyPlan } from "./policy-plan.ts";
import { Redactor } from "./redactor.ts";
import { ruleOn, type Ruling } from "./tool-gate.ts";

export interface TurnPolicyParts {
  plan: PolicyPlan;
  reviewerDecides: boolean;
  host: Pick<Host, "approve" | "ask">;
  patterns: readonly RegExp[];
  approvals: ApprovalBridge;
  runner: HookRunner;
  memo: Memo;
  session: string;
  thread: Thread;
  /** Masks the secrets that the connection knows of. Events that come from Codex are masked already. */
  secrets: Pick<Codex, "mask">;
  model: string;
  input: Input;
  signal: AbortSignal;
  trajectories: Trajectories | undefined;
  emit(event: TurnEvent): void;
}

/** All that stands between one turn and its tools: hooks, approvals and redaction. */
export class TurnPolicy {
  readonly observers: Observers;
  readonly relayHooks: RelayHooks;
  readonly handlers: Handlers;
  readonly #parts: TurnPolicyParts;
  readonly #runner: HookRunner;
  readonly #redactor: Redactor;
  readonly #approver: Approver;
  /** Why each blocked host tool was blocked. Codex reports those calls only as failed. */
  readonly #blocked: Map<string, string> = new Map();
  /** Codex's own calls that were blocked. After a crash, its record has them as cut short. */
  readonly #shownByHooks: Set<string> = new Set();

  constructor(parts: TurnPolicyParts) {
    const { plan, host, thread, session, model, input, secrets } = parts;
    this.#parts = parts;
    this.#runner = parts.runner;
    this.#redactor = new Redactor(parts.patterns, this.#runner);
    this.#approver = {
      scope: JSON.stringify([thread.modelProvider, session, thread.id]),
      approve: (approval, signal) =>
        host.approve?.(secrets.mask(unheld(approval)), signal) ?? "deny",
      ask: (questions, signal) => host.ask?.(secrets.mask(questions), signal),
    };
    this.observers = new Observers(this.#runner, {
      provider: thread.modelProvider,
      model,
      input,
      nativeTools: plan.observesNativeTools,
    });
    this.handlers = parts.approvals.handlers(this.#approver);
    this.relayHooks = nativeHooks({
      plan,
      reviewerDecides: parts.reviewerDecides,
      threadId: thread.id,
      memo: parts.memo,
      runner: this.#runner,
      redactor: this.#redactor,
      observers: this.observers,
      decide: host.approve && ((approval, signal) => this.#decide(approval, signal)),
      show: (event) => {
        if (event.type === "tool") this.#shownByHooks.add(event.id);
        return this.#show(secrets.mask(event));
      },
    });
  }

  /** Passes on an event of Codex's, clean. */
  async pass(event: TurnEvent): Promise<void> {
    if (event.type === "tool" && this.#shownByHooks.has(event.id)) return;
    const output = event.type === "tool" && event.phase === "end" && this.#blocked.get(event.id);
    const shown = await this.#show(output ? { ...event, status: "blocked", output } : event);
    if (shown) this.observers.see(shown);
  }

  /** A host tool with the hooks around it, each run once. */
  guard(tool: OfferedTool): Tool {
    return { ...tool, call: (args, context) => this.#callHostTool(tool, args, context) };
  }

  async #callHostTool(tool: OfferedTool, args: unknown, context: ToolContext): Promise<ToolResult> {
    const { signal, callId: toolCallId } = context;
    const call = { toolName: tool.name, params: args as Record<string, unknown>, toolCallId };
    const ruling: Ruling = tool.gatesItself
      ? { params: call.params }
      : await ruleOn({ ...call, cwd: this.#parts.thread.cwd, signal }, this.#runner, (...asked) =>
          this.#decide(...asked),
        );
    if (ruling.blocked !== undefined) {
      this.#blocked.set(toolCallId, this.#parts.secrets.mask(ruling.blocked));
      throw new Error(this.#redactor.mask(ruling.blocked));
    }
    const startedAt = Date.now();
    const raw = await toolResultOf(() => tool.call(ruling.params, context));
    const result = this.#parts.plan.redacts
      ? await this.#redactor.result(tool.name, raw, signal)
      : raw;
    const error = result.isError
      ? (result.content.find((part) => part.type === "text")?.text ?? "failed")
      : undefined;
    this.#runner.observe("after_tool_call", {
      ...call,
      params: this.#redactor.maskAll(ruling.params),
      result,
      error,
      durationMs: Date.now() - startedAt,
    });
    return result;
  }

  // Codex does not know that a hook is waiting for a person, so the turn says so itself.
  async #decide(approval: Approval, signal: AbortSignal): Promise<boolean> {
    const { approvals, emit, trajectories, thread } = this.#parts;
    const time = Date.now();
    let allowed = false;
    emit({ type: "waiting", on: "approval" });
    try {
      return (allowed = await approvals.decide(this.#approver, approval, signal));
    } finally {
      emit({ type: "waiting", on: "model" });
      const message: PolicyApproval = { end: Date.now(), allowed };
      trajectories?.add(thread.id, { time, type: "approval", message });
    }
  }

  async #show(event: TurnEvent): Promise<TurnEvent | undefined> {
    const { plan, signal, emit } = this.#parts;
    const needsCleaning = plan.redacts && event.type === "tool";
    const shown = needsCleaning ? await this.#redactor.event(event, signal) : event;
    if (shown) emit(shown);
    return shown;
  }
}

/** The wrapper that holds output back is ours, and no part of what a person is asked about. */
function unheld(approval: Approval): Approval {
  if (approval.kind !== "command") return approval;
  const command = withoutHold(approval.command);
  // When a rule of the user's asks, Codex's reason quotes the whole script.
  const reason =
    command === approval.command
      ? approval.reason
      : approval.reason?.replace(/^`\/[^]*`/, "The command");
  return { ...approval, command, reason };
}
