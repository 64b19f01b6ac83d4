import type { ErrorKind, Failure } from "@codex-harness/client";
import type { Harness } from "@codex-harness/harness";
import type { Attempt } from "./sdk.ts";
import { sessionName } from "./session-name.ts";
import { isBranchKey } from "./supervision/branch-key.ts";

/** Codex has made its own retries. The gateway's usual eight would hold back a fallback for 90 s. */
export const GATEWAY_RETRIES = 2;

/** The gateway picks between a retry, another auth profile and another model by these fields. */
const SIGNALS: Partial<Record<ErrorKind, { status?: number; code?: string }>> = {
  auth: { status: 401 },
  quota: { status: 429 },
  overloaded: { code: "OVERLOADED" },
  connection: { code: "ECONNRESET" },
};

export function errorFor({ kind, message }: Failure): Error {
  return Object.assign(new Error(message), SIGNALS[kind]);
}

/** Whether the gateway's next auth profile might do better, even though no turn began. */
export function isProfilesFault({ authProfileId }: Attempt, { kind }: Failure): boolean {
  return authProfileId !== undefined && (kind === "auth" || kind === "quota");
}

/** By session, the model that just refused a turn. The gateway does not say that a turn is a fallback. */
const refusals: WeakMap<Harness, Map<string, string>> = new WeakMap();

/** Remembers what the next try must avoid: this model, and a spent auth profile until its limit lifts. */
export async function noteFailure(
  harness: Harness,
  attempt: Attempt,
  { kind, resetsAt }: Failure,
): Promise<void> {
  const { authProfileId: profileId, authProfileStore: store, agentDir, modelId, runId } = attempt;
  if (kind === "quota" || kind === "overloaded" || kind === "model") {
    const models = refusals.get(harness) ?? new Map<string, string>();
    refusals.set(harness, models.set(sessionName(attempt), modelId));
  }
  if (!profileId || !resetsAt) return;
  const { markAuthProfileBlockedUntil } = await import("openclaw/plugin-sdk/agent-runtime");
  await markAuthProfileBlockedUntil({
    store,
    profileId,
    blockedUntil: resetsAt,
    source: "codex_rate_limits",
    modelId,
    runId,
    ...(agentDir && { agentDir }),
  });
}

/**
 * On a change of model, Codex 0.177 may first have the old one compact the thread. A fallback would
 * then fail as the old one just did, so it gets a new thread, from the conversation so far.
 */
export async function leaveFailedModel(harness: Harness, attempt: Attempt): Promise<void> {
  const session = sessionName(attempt);
  const model = refusals.get(harness)?.get(session);
  refusals.get(harness)?.delete(session);
  if (model && model !== attempt.modelId && !isBranchKey(session))
    await harness.detach({ session, signal: attempt.abortSignal });
}
