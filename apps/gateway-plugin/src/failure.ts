// What the gateway is told of a failed turn, from which it decides what to try next.
import type { ErrorKind, Failure } from "@codex-harness/client";
import { markAuthProfileBlockedUntil } from "openclaw/plugin-sdk/agent-runtime";
import type { Attempt } from "./sdk.ts";

/** The gateway's usual eight would hold back a fallback for 90 s. */
const GATEWAY_RETRIES = 2;

/** The gateway picks between a retry, another auth profile and another model by these fields. */
const SIGNALS: Partial<Record<ErrorKind, { status?: number; code?: string }>> = {
  auth: { status: 401 },
  quota: { status: 429 },
  overloaded: { code: "OVERLOADED" },
  connection: { code: "ECONNRESET" },
  timeout: { code: "ETIMEDOUT" },
};

export function errorFor({ kind, message }: Failure): Error {
  return Object.assign(new Error(message), SIGNALS[kind]);
}

/**
 * How often the gateway may try the same model again. Only one layer retries, and Codex does so
 * itself after a 500 or a broken connection, but not after a 429 or when a model is at capacity.
 */
export function gatewayRetries(failure: Failure | undefined, codexRetried: boolean): number {
  if (failure?.reached) return GATEWAY_RETRIES;
  const isFinal = codexRetried || failure?.source === "provider" || failure?.kind === "policy";
  return isFinal ? 0 : GATEWAY_RETRIES;
}

/** Whether the gateway's next auth profile might do better, even though no turn began. */
export function isProfilesFault({ authProfileId }: Attempt, { kind }: Failure): boolean {
  return authProfileId !== undefined && (kind === "auth" || kind === "quota");
}

/** Keeps the gateway from using a spent auth profile until its limit lifts. */
export async function blockSpentProfile(attempt: Attempt, { resetsAt }: Failure): Promise<void> {
  const { authProfileId: profileId, authProfileStore: store, agentDir, modelId, runId } = attempt;
  if (!profileId || !resetsAt) return;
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
