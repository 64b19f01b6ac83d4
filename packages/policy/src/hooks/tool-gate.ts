import type { Approval } from "@codex-harness/approval-bridge";
import { messageOf } from "@codex-harness/client";
import type { HookRunner } from "./hook-runner.ts";
import type { ToolCallEvent, ToolCallVerdict } from "./hooks.ts";

export type Ruling = { blocked: string } | { blocked?: undefined; params: ToolCallEvent["params"] };
export type Decide = (approval: Approval, signal: AbortSignal) => Promise<boolean>;

export interface GatedCall extends ToolCallEvent {
  cwd: string;
  signal: AbortSignal;
  /** Puts a hook's changes into the params, and throws on one that cannot be carried out. */
  merge?(
    params: ToolCallEvent["params"],
    changes: ToolCallEvent["params"],
  ): ToolCallEvent["params"];
}

/** A reason with no decision beside it can only have been meant to block. */
function blocks(verdict: ToolCallVerdict): boolean {
  if ("block" in verdict) return verdict.block === true;
  return verdict.blockReason !== undefined && !verdict.requireApproval;
}

/** Runs a call past every `before_tool_call`, then past a person if any asked. All failure blocks. */
export async function ruleOn(call: GatedCall, runner: HookRunner, decide: Decide): Promise<Ruling> {
  const {
    toolName,
    toolCallId,
    cwd,
    signal,
    merge = (own, changes) => ({ ...own, ...changes }),
  } = call;
  const questions: NonNullable<ToolCallVerdict["requireApproval"]>[] = [];
  let { params } = call;
  try {
    for (const hook of runner.deciders("before_tool_call")) {
      const verdict = await hook({ toolName, params, toolCallId }, { cwd, signal });
      if (verdict && blocks(verdict))
        return { blocked: verdict.blockReason?.trim() || "A policy blocked this call." };
      if (verdict?.params) params = merge(params, verdict.params);
      if (verdict?.requireApproval) questions.push(verdict.requireApproval);
    }
    if (questions.length === 0) return { params };

    // One prompt however many hooks asked, and about the call as it will really run.
    const title = questions.map((question) => question.title).join("; ");
    const reason = questions.flatMap(({ description }) => description ?? []).join(" ") || undefined;
    const deadlines = questions.flatMap(({ timeoutMs = Infinity }) =>
      timeoutMs < 2 ** 31 ? AbortSignal.timeout(Math.ceil(timeoutMs)) : [],
    );
    const approval: Approval = {
      kind: "policy",
      title,
      reason,
      toolName,
      input: params,
      cwd,
      toolCallId,
    };
    const allowed = await decide(approval, AbortSignal.any([signal, ...deadlines])).catch(
      (error: unknown) => {
        if (!deadlines.some(({ aborted }) => aborted)) throw error;
        return false;
      },
    );
    return allowed ? { params } : { blocked: `Not approved: ${title}` };
  } catch (error) {
    return { blocked: `The policy failed, so the call did not run: ${messageOf(error)}` };
  }
}
