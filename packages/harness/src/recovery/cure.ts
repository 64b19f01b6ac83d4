// Some failures are the thread's own, and would come back on every later turn. The cure is a new
// thread that has the conversation without whatever caused them. This file decides; it does no I/O.
import { hash } from "node:crypto";
import type { Failure, TurnResult } from "@codex-harness/client";
import type { Omissions } from "@codex-harness/transcript-mirror";
import type { ThreadDetails, ThreadHealth } from "../session/details.ts";
import type { TurnProgress } from "./turn-progress.ts";

export interface Cure extends Omissions {
  /** Completes "This session moved to a new thread, because…". */
  reason: string;
}

export interface AttemptFacts {
  result: TurnResult;
  progress: TurnProgress;
  model: string;
}

/** One refusal may be of that message alone. A second suggests that the first is still being read. */
const POLICY_REFUSALS = 2;

/** What to leave out for a refusal that names no item, by how many turns it has ended before. */
const GUESSES: Omissions[] = [
  { dropAttachments: "new" },
  { dropUnanswered: true, dropEncrypted: true },
  { dropAttachments: "all", dropCalls: true, dropEncrypted: true },
  { share: 0, dropEncrypted: true },
];

/** The cure for an attempt that failed, if the thread may be at fault. */
export function cureAfter(
  { result, progress, model }: AttemptFacts,
  health: ThreadHealth,
): Cure | undefined {
  const { status, error } = result;
  if (status !== "failed" || error.reached) return undefined;
  const depth = timesSeen(error, progress, health);
  if (error.refusedItem) return cureForRefusal(error, depth);
  if (!progress.compacting || error.kind === "policy") return undefined;
  if (error.kind === "context")
    return { reason: "the old one was too long to compact", share: 0.5 ** (depth + 1) };
  // On a change of model, Codex may first have the old one compact the thread.
  const { lastModel } = health;
  const isHandOver = lastModel === undefined ? isModelsFailure(error) : model !== lastModel;
  if (isHandOver && !progress.answered) return leaveOldModel(model);
  return depth > 0
    ? { reason: "Codex failed twice to compact the old one", share: 0.5 }
    : undefined;
}

/** How many turns in a row this same failure has ended before. */
export function timesSeen(
  error: Failure,
  progress: TurnProgress,
  { repeatedFailure }: ThreadHealth,
): number {
  return repeatedFailure?.cause === causeOf(error, progress) ? repeatedFailure.count : 0;
}

function causeOf({ kind, message }: Failure, { compacting }: TurnProgress): string {
  // Ids and positions differ from one request to the next.
  const wording = message.replace(/[\w-]*\d[\w-]*/g, "");
  return hash("sha256", `${kind} ${compacting} ${wording}`, "base64url").slice(0, 12);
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
    dropUnanswered: true,
  };
}

export function healthAfter(
  { result, progress, model }: AttemptFacts,
  before: ThreadHealth,
): ThreadHealth {
  const { status, error, turnId } = result;
  const answered = (progress.answered || status === "completed") && { lastModel: model };
  if (status === "completed") {
    const cleared = {
      failedModel: undefined,
      repeatedFailure: undefined,
      policyRefusals: undefined,
    };
    return { ...answered, ...cleared };
  }
  if (status !== "failed" || !turnId) return { ...answered };
  // Codex also ends a turn with this kind when its own reviewer has denied too much.
  if (error.kind === "policy" && !progress.wasDenied)
    return { ...answered, policyRefusals: (before.policyRefusals ?? 0) + 1 };
  const modelFailed = isModelsFailure(error) && !error.refusedItem && !progress.compacting;
  const mayRecur = error.refusedItem !== undefined || progress.compacting;
  const count = timesSeen(error, progress, before) + 1;
  return {
    ...answered,
    ...(modelFailed && { failedModel: model }),
    ...(mayRecur && { repeatedFailure: { cause: causeOf(error, progress), count } }),
  };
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
  if (refusedItem === "encrypted" && depth === 0) {
    const reason = "the old one holds reasoning that was encrypted for another account";
    return { reason, dropEncrypted: true };
  }
  const reason = `the provider refused the old one (${message.trim().replace(/\.$/, "").slice(0, 300)})`;
  if (refusedItem === "attachment" && depth < 2)
    return { reason, dropAttachments: depth === 0 ? "newOrAll" : "all" };
  return { reason, ...GUESSES[Math.min(depth, GUESSES.length - 1)] };
}
