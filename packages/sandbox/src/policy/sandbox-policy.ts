import type { SandboxMode } from "@codex-harness/protocol";

export interface SandboxPolicy {
  approvalPolicy: "untrusted" | "on-request" | "never";
  sandbox: SandboxMode;
  approvalsReviewer: "user" | "auto_review";
}

/** For each part of the policy that the user chose, the name of the setting, for use in errors. */
export type NamedSettings = { [Key in keyof SandboxPolicy]?: string | undefined };

export const PRESETS = {
  ask: { approvalPolicy: "on-request", sandbox: "workspace-write", approvalsReviewer: "user" },
  guardian: {
    approvalPolicy: "on-request",
    sandbox: "workspace-write",
    approvalsReviewer: "auto_review",
  },
  yolo: { approvalPolicy: "never", sandbox: "danger-full-access", approvalsReviewer: "user" },
} as const satisfies Record<string, SandboxPolicy>;

export type Mode = keyof typeof PRESETS;

/** The host's own bounds, which no setting can loosen. */
export interface SandboxLimits {
  /** The loosest sandbox allowed. */
  sandbox?: SandboxMode | undefined;
  /** Who may let an action out of the sandbox. With `user`, Codex's reviewer agent may not. */
  escalation?: "nobody" | "user" | undefined;
}

const STRICTEST_FIRST: SandboxMode[] = ["read-only", "workspace-write", "danger-full-access"];

export function isLooser(one: SandboxMode, other: SandboxMode): boolean {
  return STRICTEST_FIRST.indexOf(one) > STRICTEST_FIRST.indexOf(other);
}

export function applyLimits(policy: SandboxPolicy, limits: SandboxLimits = {}): SandboxPolicy {
  const sandbox =
    STRICTEST_FIRST.find((mode) => mode === policy.sandbox || mode === limits.sandbox) ??
    policy.sandbox;
  return {
    sandbox,
    approvalPolicy: limits.escalation === "nobody" ? "never" : policy.approvalPolicy,
    approvalsReviewer: limits.escalation ? "user" : policy.approvalsReviewer,
  };
}

const MOST_ASKING_FIRST: SandboxPolicy["approvalPolicy"][] = ["untrusted", "on-request", "never"];

/** Another thread's policy, as far as it is no looser than ours. */
export function stricterOf(ours: SandboxPolicy, theirs: SandboxPolicy = ours): SandboxPolicy {
  const asking = MOST_ASKING_FIRST.find(
    (each) => each === ours.approvalPolicy || each === theirs.approvalPolicy,
  );
  // Inside a sandbox, `never` is what lets nothing out of it.
  const sealed = ours.approvalPolicy === "never" && ours.sandbox !== "danger-full-access";
  return {
    sandbox: applyLimits(ours, { sandbox: theirs.sandbox }).sandbox,
    approvalPolicy: sealed ? "never" : (asking ?? ours.approvalPolicy),
    approvalsReviewer: theirs.approvalsReviewer === "user" ? "user" : ours.approvalsReviewer,
  };
}
