// Answers Codex's own hooks for one turn, by calling the host's.
import { isDeepStrictEqual } from "node:util";
import { messageOf, type TurnEvent } from "@codex-harness/client";
import { reviewCompaction } from "@codex-harness/compaction";
import {
  MAX_REVISIONS,
  type RelayHooks,
  shellPatchOf,
  type ToolUse,
} from "@codex-harness/hook-relay";
import type { BlockedCalls } from "./blocked-calls.ts";
import { type Decide, ruleOn, type Ruling } from "./hooks/tool-gate.ts";
import type { Observers } from "./observers.ts";
import type { TurnRules } from "./plan.ts";
import type { Redactor } from "./redaction/redactor.ts";
import { callOfUse, eventCallOf, inputOf, mergeParams } from "./tools/native-calls.ts";
import { allowsCall } from "./tools/native-tools.ts";

/** Codex fires its hook for a manual compaction only in the next turn, so this outlasts a turn. */
export interface CompactionState {
  /** The hooks have reviewed the last compaction already, and their text has been added. */
  isReviewed: boolean;
}

export interface NativeHookParts {
  rules: TurnRules;
  isHostTool(name: string): boolean;
  /** Whether Codex's reviewer agent, and not a person, would be asked for approvals. */
  reviewerDecides: boolean;
  threadId: string;
  compaction: CompactionState;
  redactor: Redactor;
  observers: Observers;
  blocked: BlockedCalls;
  /** Absent if there is nobody to ask. */
  decide: Decide | undefined;
  emit(event: TurnEvent): Promise<void>;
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

function createGate({ rules, decide }: NativeHookParts): Gate {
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
      rules.runner,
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
  const { rules, redactor, observers } = parts;
  // A host tool meets the hooks when it is called, under its real name.
  if (parts.isHostTool(use.toolName)) return undefined;
  const call = callOfUse(use);
  let ruling: Ruling = call;
  if (!allowsCall(rules.nativeTools, call))
    ruling = { blocked: `The tool ${call.toolName} is not allowed here.` };
  else if (rules.gateAt === "preToolUse") ruling = await gate(use, callId, signal);
  if (ruling.blocked !== undefined) {
    await emitBlocked(parts, use, callId, ruling.blocked);
    return { deny: redactor.mask(ruling.blocked) };
  }
  const ruled = { ...call, params: ruling.params };
  observers.callAllowed(callId, redactor.maskAll(ruled));
  return isDeepStrictEqual(ruling.params, call.params) ? undefined : { input: inputOf(ruled) };
}

/** Codex has no item for a call that a hook refused, so its events are made here. */
async function emitBlocked(
  { threadId, blocked, emit }: NativeHookParts,
  use: ToolUse,
  callId: string,
  output: string,
): Promise<void> {
  const event = {
    type: "tool",
    ...eventCallOf(callOfUse(use), callId, use.cwd),
    ...(use.threadId !== threadId && { subAgent: use.threadId }),
  } as const;
  blocked.addNativeCall(callId);
  await emit({ ...event, phase: "start" });
  await emit({ ...event, phase: "end", status: "blocked", output });
}

async function afterTool(
  parts: NativeHookParts,
  { text, ...use }: ToolUse & { text: string },
  signal: AbortSignal,
): Promise<{ replace: string } | undefined> {
  const { redactor } = parts;
  if (parts.isHostTool(use.toolName)) return undefined;
  const cleaned = await redactor.text(callOfUse(use).toolName, text, signal);
  return cleaned === text ? undefined : { replace: cleaned };
}

async function permit(
  parts: NativeHookParts,
  gate: Gate,
  use: ToolUse,
  signal: AbortSignal,
): Promise<{ allow: true } | { deny: string } | undefined> {
  const { rules, redactor, decide } = parts;
  const { toolName, params } = callOfUse(use);
  const ruling: Ruling =
    rules.gateAt === "permissionRequest"
      ? await gate(use, crypto.randomUUID(), signal)
      : { params };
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
  { rules, compaction, emit }: NativeHookParts,
  signal: AbortSignal,
): Promise<{ context: string } | undefined> {
  if (compaction.isReviewed) {
    compaction.isReviewed = false;
    return undefined;
  }
  try {
    const reviewers = rules.runner.deciders("review_compaction");
    return { context: await reviewCompaction(reviewers, "auto", signal) };
  } catch (error) {
    await emit({
      type: "notice",
      message: `No text was kept through the compaction: ${messageOf(error)}`,
      lasting: true,
    });
    return undefined;
  }
}

async function finalize(
  { rules, emit }: NativeHookParts,
  text: string,
  revisions: number,
  signal: AbortSignal,
): Promise<{ revise: string } | undefined> {
  const warn = (message: string): Promise<undefined> =>
    emit({ type: "notice", message, lasting: true }).then(() => undefined);
  for (const hook of rules.runner.deciders("before_agent_finalize")) {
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
