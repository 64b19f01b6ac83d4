// Some failures are the thread's own, and would come back on every later turn. The cure is a new
// thread that has the conversation without whatever caused them. This file decides; it does no I/O.
import type { Failure, TurnResult } from "@codex-harness/client";
import type { ThreadDetails } from "../threads/binding.ts";
import type { TurnProgress } from "./turn-progress.ts";

export interface Cure {
  /** Completes "This session moved to a new thread, because…". */
  reason: string;
  /**
   * `new`: those that the provider has not yet accepted once. `newOrAll`: the same, but all of them
   * if none is new.
   */
  dropAttachments?: "new" | "newOrAll" | "all" | undefined;
  dropCalls?: boolean | undefined;
  dropEncrypted?: boolean | undefined;
  /** How many of the user's last messages to leave out, if nothing answered them. */
  dropMessages?: number | undefined;
  /** The share of the usual room that the conversation may take. */
  share?: number | undefined;
}

/** What is stored with a thread so that a cure can be chosen. Later releases must read every field. */
export interface ThreadHealth {
  /** The model of the last turn that was answered. */
  lastModel?: string | undefined;
  /** The model that failed the last turn, if one did. */
  failedModel?: string | undefined;
  /** How many cures in a row have done no better than this thread. Each next one leaves more out. */
  failedCures?: number | undefined;
  /** How many messages in a row the provider has refused on its policy. */
  policyRefusals?: number | undefined;
}

interface Try {
  result: TurnResult;
  progress: TurnProgress;
  model: string;
}

/** One refusal may be of that message alone. A second suggests that the first is still being read. */
const POLICY_REFUSALS = 2;
const DEEPEST_CURE = 2;

/** The cure for a try that failed, if the thread may be at fault. */
export function cureAfter(
  { result, progress, model }: Try,
  health: ThreadHealth,
): Cure | undefined {
  const { status, error } = result;
  if (status !== "failed" || error.reached) return undefined;
  const depth = Math.min(health.failedCures ?? 0, DEEPEST_CURE);
  if (error.refusedItem) return cureForRefusal(error, depth);
  if (!progress.compacting) return undefined;
  if (error.kind === "context")
    return { reason: "the old one was too long to compact", share: 0.5 ** (depth + 1) };
  // On a change of model, Codex may first have the old one compact the thread.
  return !progress.answered && model !== health.lastModel && isModelsFailure(error)
    ? leaveOldModel(model)
    : undefined;
}

/** The cure for a turn that has begun by compacting, if the model that must do so has just failed. */
export function cureAtCompaction(model: string, { failedModel }: ThreadHealth): Cure | undefined {
  return failedModel && failedModel !== model ? leaveOldModel(model) : undefined;
}

/** The cure that a turn starts with. What was refused on a policy is never sent again. */
export function cureBefore({ policyRefusals = 0 }: ThreadDetails): Cure | undefined {
  if (policyRefusals < POLICY_REFUSALS) return undefined;
  return {
    reason: `the provider refused its last ${policyRefusals} messages on its policy`,
    dropMessages: policyRefusals,
  };
}

export function healthAfter({ result, progress, model }: Try, before: ThreadHealth): ThreadHealth {
  const { status, error, turnId } = result;
  const answered = progress.answered || status === "completed";
  const cleared = answered && {
    lastModel: model,
    failedCures: undefined,
    policyRefusals: undefined,
  };
  if (status === "completed") return { ...cleared, failedModel: undefined };
  if (status !== "failed" || !turnId) return { ...cleared };
  if (error.kind === "policy" && !answered)
    return { policyRefusals: (before.policyRefusals ?? 0) + 1 };
  const modelFailed = isModelsFailure(error) && !error.refusedItem && !progress.compacting;
  return { ...cleared, ...(modelFailed && { failedModel: model }) };
}

function isModelsFailure({ kind, source }: Failure): boolean {
  return (
    kind === "quota" ||
    kind === "overloaded" ||
    kind === "model" ||
    (kind === "timeout" && source === "provider")
  );
}

function leaveOldModel(model: string): Cure {
  return {
    reason: `its earlier model, which is failing, would have had to hand it over to ${model}`,
  };
}

function cureForRefusal({ refusedItem, message }: Failure, depth: number): Cure {
  const deeper = {
    dropCalls: depth === DEEPEST_CURE,
    ...(depth > 0 && ({ dropAttachments: "all", dropEncrypted: true } as const)),
  };
  if (refusedItem === "encrypted") {
    const reason = "the old one holds reasoning that was encrypted for another account";
    return { reason, dropEncrypted: true, ...deeper };
  }
  return {
    reason: `the provider refused the old one (${message.trim().replace(/\.$/, "").slice(0, 300)})`,
    dropAttachments: refusedItem === "attachment" ? "newOrAll" : "new",
    ...deeper,
  };
}
