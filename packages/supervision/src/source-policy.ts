// A fork takes its sandbox partly from the config: it can be looser than the source's, and outside a
// trusted project `workspace-write` turns read-only. Only the source's own file says what it ran in.
import { open } from "node:fs/promises";
import type { SandboxMode, SandboxPolicy, ThreadForkResponse } from "@codex-harness/protocol";

export interface SourcePolicy {
  sandbox: SandboxMode;
  approvalPolicy: "untrusted" | "on-request" | "never";
  approvalsReviewer: "user" | "auto_review";
}

const SANDBOXES: Partial<Record<SandboxPolicy["type"], SandboxMode>> = {
  readOnly: "read-only",
  workspaceWrite: "workspace-write",
  dangerFullAccess: "danger-full-access",
};
/** The end of the file is read first, since the turn is nearly always there. */
const TAIL_BYTES = [256 * 1024, 32 * 1024 * 1024];

/** One turn's policy. Rejects if the file is on another machine, or its format has changed. */
export async function recordedPolicy(
  path: string,
  turnId: string,
): Promise<{ policy: SourcePolicy; fileSize: number } | undefined> {
  await using file = await open(path);
  const { size } = await file.stat();
  for (const most of TAIL_BYTES) {
    const tail = Buffer.alloc(Math.min(size, most));
    await file.read({ buffer: tail, position: size - tail.length });
    // Inside any text of a user's or a model's, these quotes would be escaped.
    const at = tail.lastIndexOf(`"type":"turn_context","payload":{"turn_id":"${turnId}"`);
    if (at < 0) continue;
    const { payload } = JSON.parse(`{${tail.toString("utf8", at, tail.indexOf("\n", at))}`);
    const sandbox = Object.values(SANDBOXES).find((mode) => mode === payload.sandbox_policy.type);
    const policy = policyOf(sandbox, payload.approval_policy, payload.approvals_reviewer);
    return { policy, fileSize: size };
  }
  return undefined;
}

export function forkedPolicy(fork: ThreadForkResponse): SourcePolicy {
  return policyOf(SANDBOXES[fork.sandbox.type], fork.approvalPolicy, fork.approvalsReviewer);
}

/** What we have no word for becomes read-only, with the user asked. */
function policyOf(
  sandbox: SandboxMode | undefined,
  asking: unknown,
  reviewer: unknown,
): SourcePolicy {
  return {
    sandbox: sandbox ?? "read-only",
    approvalPolicy: asking === "untrusted" || asking === "never" ? asking : "on-request",
    approvalsReviewer:
      reviewer === "auto_review" || reviewer === "guardian_subagent" ? "auto_review" : "user",
  };
}
