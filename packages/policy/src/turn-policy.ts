import type { Approval, ApprovalBridge, Approver, Person } from "@codex-harness/approval-bridge";
import type {
  Codex,
  Handlers,
  Thread,
  Tool,
  ToolContext,
  ToolEvent,
  ToolResult,
  TurnEvent,
  TurnResult,
} from "@codex-harness/client";
import { toolResultOf } from "@codex-harness/client/internal";
import { compact, type CompactionOutcome, type CompactOptions } from "@codex-harness/compaction";
import { withoutHold } from "@codex-harness/hook-relay";
import { BlockedCalls } from "./blocked-calls.ts";
import type { HookSlot, TurnCallbacks } from "./hook-slot.ts";
import type { PromptAddition, TranscriptMessage } from "./hooks/hooks.ts";
import { askPromptHooks } from "./hooks/prompt-hooks.ts";
import { type Decide, ruleOn, type Ruling } from "./hooks/tool-gate.ts";
import { type CompactionState, nativeHooks } from "./native-hooks.ts";
import { Observers } from "./observers.ts";
import type { PolicyPlan } from "./plan.ts";
import { Redactor } from "./redaction/redactor.ts";

export interface TurnPolicyOptions extends Person {
  /**
   * Takes the events that the policy itself makes: blocked calls, notices, and waits for a person.
   * They are not redacted yet, so pass them through `clean` like Codex's. A promise is waited for.
   */
  emit(event: TurnEvent): unknown;
  /** By default the plan that the thread was opened with. Another must have the same fingerprint. */
  plan?: PolicyPlan | undefined;
  /** The user's message and the model, as the hooks are shown them. */
  prompt?: string | undefined;
  imagesCount?: number | undefined;
  model?: string | undefined;
  /**
   * Whether a tool is one that the caller wraps with `guard`. Codex gives its namespace and name run
   * together. Any other tool is treated as Codex's own, so a guarded one would meet the hooks twice.
   */
  isHostTool?: ((name: string) => boolean) | undefined;
  /** Whether Codex's reviewer agent, and not a person, decides the thread's approvals. */
  reviewerDecides?: boolean | undefined;
  /** Called after each approval that a hook asked for. Codex's own messages show nothing of those. */
  onApproval?: ((wait: { start: number; end: number; allowed: boolean }) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export type GuardedTool = Tool & {
  /** The tool runs `before_tool_call` itself, so the policy does not. */
  gatesItself?: boolean | undefined;
};

interface ThreadParts {
  codex: Codex;
  thread: Thread;
  slot: HookSlot;
  compaction: CompactionState;
  approvals: ApprovalBridge;
  runningObservers: Set<Promise<unknown>>;
}

/** All that stands between one turn and its tools: hooks, approvals and redaction. */
export class TurnPolicy implements Disposable {
  /** Give these to the turn. They put Codex's requests to `approve` and `ask`. */
  readonly handlers: Handlers;
  readonly #plan: PolicyPlan;
  readonly #options: TurnPolicyOptions;
  readonly #parts: ThreadParts;
  readonly #signal: AbortSignal;
  readonly #redactor: Redactor;
  readonly #observers: Observers;
  readonly #approver: Approver;
  readonly #blocked: BlockedCalls = new BlockedCalls();
  readonly #callbacks: TurnCallbacks;
  readonly #inSlot: Disposable;

  constructor(plan: PolicyPlan, options: TurnPolicyOptions, parts: ThreadParts) {
    const { rules } = plan;
    const { codex, thread } = parts;
    this.#plan = plan;
    this.#options = options;
    this.#parts = parts;
    this.#signal = options.signal ?? new AbortController().signal;
    this.#redactor = new Redactor(rules.patterns, rules.runner);
    this.#observers = new Observers(rules, parts.runningObservers, {
      provider: thread.modelProvider,
      model: options.model ?? thread.model,
      prompt: options.prompt ?? "",
      imagesCount: options.imagesCount ?? 0,
    });
    this.#approver = {
      scope: JSON.stringify([thread.modelProvider, rules.sessionKey, thread.id]),
      approve: (approval, signal) =>
        options.approve?.(codex.mask(withoutOutputHold(approval)), signal) ?? "deny",
      ask: (questions, signal) => options.ask?.(codex.mask(questions), signal),
    };
    this.handlers = parts.approvals.handlers(this.#approver);
    this.#callbacks = {
      hooks: nativeHooks({
        rules,
        isHostTool: options.isHostTool ?? (() => false),
        reviewerDecides: options.reviewerDecides ?? false,
        threadId: thread.id,
        compaction: parts.compaction,
        redactor: this.#redactor,
        observers: this.#observers,
        blocked: this.#blocked,
        decide: options.approve && this.#decide,
        emit: this.#emit,
      }),
    };
    this.#inSlot = parts.slot.fill(this.#callbacks);
  }

  /**
   * The event as it may be shown and stored, or nothing if it must be dropped. Every event of the turn
   * passes here once. Only the start or end of a tool call, under redaction, gives a promise.
   */
  clean(event: TurnEvent): TurnEvent | undefined | Promise<TurnEvent> {
    if (event.type !== "tool") return event;
    const corrected: ToolEvent | undefined = this.#blocked.correct(event);
    if (!corrected || !this.#plan.redacts) return corrected;
    // Live output is dropped, because a secret may be split between two pieces of it.
    if (corrected.phase === "output") return undefined;
    return this.#redactor.event(corrected, this.#signal);
  }

  /** Applies the `redact` patterns to every string in a value, such as an approval that is to be logged. */
  redact<Value>(value: Value): Value {
    return this.#redactor.maskAll(value);
  }

  /** Shows an event that `clean` returned to the hooks that observe. They are not waited for. */
  observe(event: TurnEvent): void {
    this.#observers.observe(event);
  }

  /** A host tool with the hooks around it, each run once. */
  guard(tool: GuardedTool): Tool {
    return { ...tool, call: (args, context) => this.#callHostTool(tool, args, context) };
  }

  /** Implements, for this turn, the `servedTool` that the thread was opened with. */
  serve(tool: Tool): void {
    this.#callbacks.servedTool = tool;
  }

  /** What each `before_prompt_build` adds. `recentMessages` is called only if there is such a hook. */
  promptAdditions(recentMessages?: () => Promise<TranscriptMessage[]>): Promise<PromptAddition[]> {
    return askPromptHooks(this.#plan.rules.runner, {
      prompt: this.#options.prompt ?? "",
      recentMessages,
      signal: this.#signal,
      warn: (message) => this.#emit({ type: "notice", message }),
    });
  }

  /** Compacts the thread, unless a `review_compaction` vetoes that. A veto rejects with the kind `policy`. */
  async compact(
    options: Omit<CompactOptions, "reviewers" | "signal"> = {},
  ): Promise<CompactionOutcome> {
    const { codex, thread, compaction } = this.#parts;
    const reviewers = this.#plan.rules.runner.deciders("review_compaction");
    const outcome = await compact(codex, thread, { ...options, reviewers, signal: this.#signal });
    if (outcome.status === "compacted") compaction.isReviewed = true;
    return outcome;
  }

  /** Calls `llm_input`. A caller that sends one message twice calls this for the first try only. */
  turnStarted(): void {
    this.#observers.turnStarted();
  }

  /** Calls `llm_output` and `agent_end`. It works after disposal too, so the result can be the final one. */
  turnEnded(result: TurnResult<unknown>): void {
    this.#observers.turnEnded(result);
  }

  /** Aborts the hooks that are still deciding, and makes the thread refuse later calls. */
  [Symbol.dispose](): void {
    this.#inSlot[Symbol.dispose]();
  }

  async #callHostTool(tool: GuardedTool, args: unknown, context: ToolContext): Promise<ToolResult> {
    const { signal, callId: toolCallId } = context;
    const { codex, thread } = this.#parts;
    const call = { toolName: tool.name, params: args as Record<string, unknown>, toolCallId };
    const ruling: Ruling = tool.gatesItself
      ? { params: call.params }
      : await ruleOn({ ...call, cwd: thread.cwd, signal }, this.#plan.rules.runner, this.#decide);
    if (ruling.blocked !== undefined) {
      this.#blocked.addHostCall(toolCallId, codex.mask(ruling.blocked));
      throw new Error(this.#redactor.mask(ruling.blocked));
    }
    const startedAt = Date.now();
    const raw = await toolResultOf(() => tool.call(ruling.params, context));
    const result = this.#plan.redacts ? await this.#redactor.result(tool.name, raw, signal) : raw;
    const params = this.#redactor.maskAll(ruling.params);
    this.#observers.hostToolEnded({ ...call, params }, result, startedAt);
    return result;
  }

  /** Codex does not know that a hook is waiting for a person, so the policy reports the wait itself. */
  readonly #decide: Decide = async (approval, signal) => {
    const start = Date.now();
    let allowed = false;
    await this.#emit({ type: "waiting", on: "approval" });
    try {
      allowed = await this.#parts.approvals.decide(this.#approver, approval, signal);
      return allowed;
    } finally {
      this.#options.onApproval?.({ start, end: Date.now(), allowed });
      await this.#emit({ type: "waiting", on: "model" });
    }
  };

  /** The client masks the connection's secrets in Codex's events, but never sees ours. */
  readonly #emit = async (event: TurnEvent): Promise<void> => {
    await this.#options.emit(this.#parts.codex.mask(event));
  };
}

/** The wrapper that holds a command's output back is ours, so a person is not asked about it. */
function withoutOutputHold(approval: Approval): Approval {
  if (approval.kind !== "command") return approval;
  const command = withoutHold(approval.command);
  // When one of the user's rules asks for the approval, Codex's reason quotes the whole wrapper.
  const reason =
    command === approval.command
      ? approval.reason
      : approval.reason?.replace(/^`\/[^]*`/, "The command");
  return { ...approval, command, reason };
}
