// Codex's hooks for one turn, in terms of the host's.
import { isDeepStrictEqual } from "node:util";
import { messageOf, type TurnEvent } from "@codex-harness/client";
import {
  MAX_REVISIONS,
  type RelayHooks,
  shellPatchOf,
  type ToolUse,
} from "@codex-harness/hook-relay";
import { isHostToolName } from "../host-tools.ts";
import { allowsCall } from "../native-tools.ts";
import type { Memo } from "../threads/warm-threads.ts";
import { reviewCompaction } from "./compaction-review.ts";
import type { HookRunner } from "./hook-runner.ts";
import { callOfUse, eventCallOf, inputOf, mergeParams } from "./native-calls.ts";
import type { Observers } from "./observers.ts";
import type { PolicyPlan } from "./policy-plan.ts";
import type { Redactor } from "./redactor.ts";
import { type Decide, ruleOn, type Ruling } from "./tool-gate.ts";

export interface NativeHookParts {
  plan: PolicyPlan;
  /** Whether Codex's reviewer agent, and not a person, would be asked for approvals. */
  reviewerDecides: boolean;
  threadId: string;
  memo: Memo;
  runner: HookRunner;
  redactor: Redactor;
  observers: Observers;
  /** Absent if there is nobody to ask. */
  decide: Decide | undefined;
  show(event: TurnEvent): Promise<unknown>;
}

type Gate = (use: ToolUse, toolCallId: string, signal: AbortSignal) => Promise<Ruling>;

export function nativeHooks(parts: NativeHookParts): RelayHooks {
  const gate = createGate(parts);
  return {
    preToolUse: (use, { signal }) => beforeTool(parts, gate, use, signal),
    postToolUse: (use, { signal }) => afterTool(parts, use, signal),
    permissionRequest: (use, { signal }) => permit(parts, gate, use, signal),
    afterCompaction: (_, { signal }) => textToKeep(parts, signal),
    stop: ({ text, revisions }, { signal }) => finalize(parts, text, revisions, signal),
  };
}

function createGate({ runner, decide }: NativeHookParts): Gate {
  /** For each thread, a patch just approved as a shell command, which now comes again as a patch. */
  const approvedPatches = new Map<string, string | undefined>();

  return (use, toolCallId, signal) => {
    const call = callOfUse(use);
    const approved = call.toolName === "apply_patch" && approvedPatches.get(use.threadId);
    approvedPatches.delete(use.threadId);
    const askOnce: Decide = async (approval, withdrawn) => {
      const command = String((approval as { input?: { command?: unknown } }).input?.command);
      if (command === approved) return true;
      const allowed = (await decide?.(approval, withdrawn)) ?? false;
      if (allowed && call.toolName === "exec")
        approvedPatches.set(use.threadId, shellPatchOf(command));
      return allowed;
    };
    return ruleOn(
      {
        ...call,
        toolCallId,
        cwd: use.cwd,
        signal,
        merge: (...both) => mergeParams(call.toolName, ...both),
      },
      runner,
      askOnce,
    );
  };
}

async function beforeTool(
  parts: NativeHookParts,
  gate: Gate,
  { callId, ...use }: ToolUse & { callId: string },
  signal: AbortSignal,
): Promise<{ deny: string } | { input: Record<string, unknown> } | undefined> {
  const { plan, redactor, observers } = parts;
  // A host tool meets the hooks when it is called, under its real name.
  if (isHostToolName(use.toolName)) return undefined;
  const call = callOfUse(use);
  const ruling: Ruling = !allowsCall(plan.nativeTools, call)
    ? { blocked: `The tool ${call.toolName} is not allowed here.` }
    : plan.gateAt === "preToolUse"
      ? await gate(use, callId, signal)
      : call;
  if (ruling.blocked !== undefined) {
    await showBlocked(parts, use, callId, ruling.blocked);
    return { deny: redactor.mask(ruling.blocked) };
  }
  const ruled = { ...call, params: ruling.params };
  observers.ruledOn(callId, redactor.maskAll(ruled));
  return isDeepStrictEqual(ruling.params, call.params) ? undefined : { input: inputOf(ruled) };
}

async function showBlocked(
  { threadId, show }: NativeHookParts,
  use: ToolUse,
  callId: string,
  output: string,
): Promise<void> {
  const event = {
    type: "tool",
    ...eventCallOf(callOfUse(use), callId, use.cwd),
    ...(use.threadId !== threadId && { subAgent: use.threadId }),
  } as const;
  await show({ ...event, phase: "start" });
  await show({ ...event, phase: "end", status: "blocked", output });
}

async function afterTool(
  parts: NativeHookParts,
  { text, ...use }: ToolUse & { text: string },
  signal: AbortSignal,
): Promise<{ replace: string } | undefined> {
  const { redactor } = parts;
  if (isHostToolName(use.toolName)) return undefined;
  const cleaned = await redactor.text(callOfUse(use).toolName, text, signal);
  return cleaned === text ? undefined : { replace: cleaned };
}

async function permit(
  parts: NativeHookParts,
  gate: Gate,
  use: ToolUse,
  signal: AbortSignal,
): Promise<{ allow: true } | { deny: string } | undefined> {
  const { plan, redactor, decide } = parts;
  const { toolName, params } = callOfUse(use);
  const ruling: Ruling =
    plan.gateAt === "permissionRequest" ? await gate(use, crypto.randomUUID(), signal) : { params };
  if (ruling.blocked !== undefined) return { deny: redactor.mask(ruling.blocked) };
  if (!isDeepStrictEqual(ruling.params, params))
    return { deny: "A policy would rewrite this call, and it is too late to do so." };
  // Codex's own request says more than this payload does, so it asks whenever it would ask a person.
  if (!decide || !parts.reviewerDecides) return undefined;
  const title = "Allow this? It may run outside the sandbox.";
  const reason = typeof params.description === "string" ? params.description : undefined;
  // The payload hides how much access is wanted, so no answer can stand for a later call.
  const approval = {
    kind: "policy",
    title,
    reason,
    toolName,
    input: params,
    cwd: use.cwd,
    once: true,
  } as const;
  return (await decide(approval, signal)) ? { allow: true } : { deny: "Not approved." };
}

async function textToKeep(
  parts: NativeHookParts,
  signal: AbortSignal,
): Promise<{ context: string } | undefined> {
  const { runner, show } = parts;
  if (parts.memo.compactedByHand) return void (parts.memo.compactedByHand = false);
  try {
    return { context: (await reviewCompaction(runner, "auto", signal)).keep };
  } catch (error) {
    await show({
      type: "notice",
      message: `No text was kept through the compaction: ${messageOf(error)}`,
      lasting: true,
    });
    return undefined;
  }
}

async function finalize(
  { runner, show }: NativeHookParts,
  text: string,
  revisions: number,
  signal: AbortSignal,
): Promise<{ revise: string } | undefined> {
  const warn = (message: string): Promise<undefined> =>
    show({ type: "notice", message, lasting: true }).then(() => undefined);
  for (const hook of runner.deciders("before_agent_finalize")) {
    const verdict = await hook(
      { lastAssistantMessage: text, stopHookActive: revisions > 0 },
      { signal },
    ).catch((error: unknown) =>
      signal.aborted ? undefined : warn(`The answer was not checked: ${messageOf(error)}`),
    );
    if (verdict?.action === "finalize") return undefined;
    if (verdict?.action !== "revise") continue;
    const revise =
      [verdict.reason, verdict.retry?.instruction].filter(Boolean).join("\n\n") ||
      "Revise your answer.";
    return revisions < MAX_REVISIONS
      ? { revise }
      : warn(
          `The answer stands after ${revisions} revisions, although a hook still objects: ${revise}`,
        );
  }
  return undefined;
}
