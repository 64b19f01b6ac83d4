import { type Codex, CodexError, type RequestOptions, retry } from "@codex-harness/client";
import type { SandboxMode, SandboxPolicy } from "@codex-harness/protocol";
import { recordedSandbox } from "./recorded-sandbox.ts";
import type { Snapshot } from "./snapshot.ts";
import { readThread } from "./summary.ts";

/** What to start a branch's thread with. */
export interface BranchSettings {
  /** Codex's choice for a continuation, which is its configured model and not always the source's. */
  model: string;
  modelProvider: string;
  /** The source's own policy. */
  policy: {
    sandbox: SandboxMode;
    approvalPolicy: "untrusted" | "on-request" | "never";
    approvalsReviewer: "user" | "auto_review";
  };
}

const SANDBOXES: Partial<Record<SandboxPolicy["type"], SandboxMode>> = {
  workspaceWrite: "workspace-write",
  dangerFullAccess: "danger-full-access",
};
/** A dead host's server holds its threads' locks until it has exited. */
const LOCK_DELAYS = [25, 50, 100, 200, 400, 800, 1600];

/**
 * Asks Codex how it would continue the snapshot, by forking it. The fork lives in memory only and
 * runs no turn, so even a crash leaves nothing of it.
 */
export async function pinSnapshot(
  codex: Codex,
  { threadId, lastTurnId }: Snapshot,
  { signal }: Pick<RequestOptions, "signal"> = {},
): Promise<BranchSettings> {
  const { path } = await readThread(codex, threadId, { signal });
  // Not abortable, or the fork would stay loaded with nobody knowing its id.
  const fork = await codex.request("thread/fork", {
    threadId,
    lastTurnId,
    ephemeral: true,
    excludeTurns: true,
    // A goal of the source's would start turns by itself.
    config: { "features.goals": false, thread_unload_delay_secs: 0 },
  });
  await codex.request("thread/unsubscribe", { threadId: fork.thread.id });
  const { model, modelProvider, approvalPolicy, approvalsReviewer, sandbox } = fork;
  const recorded = await recordedSandbox(path ?? "", lastTurnId).catch(() => undefined);
  return {
    model,
    modelProvider,
    policy: {
      sandbox: recorded ?? SANDBOXES[sandbox.type] ?? "read-only",
      approvalPolicy: typeof approvalPolicy === "string" ? approvalPolicy : "on-request",
      approvalsReviewer: approvalsReviewer === "user" ? "user" : "auto_review",
    },
  };
}

/** Deletes a branch's thread that a crash left half made. It is fine if Codex never stored it. */
export async function discardThread(
  codex: Codex,
  threadId: string,
  options: RequestOptions = {},
): Promise<void> {
  await retry(() => codex.request("thread/delete", { threadId }, options), {
    delays: LOCK_DELAYS,
    when: (error) => error instanceof CodexError && error.kind === "busy",
    signal: options.signal,
  }).catch((error: unknown) => {
    if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
  });
}
