import type { SandboxMode } from "@codex-harness/protocol";

export interface Policy {
  approvalPolicy: "untrusted" | "on-request" | "never";
  sandbox: SandboxMode;
  approvalsReviewer: "user" | "auto_review";
}

/** For each part of the policy that the user chose, the setting that they chose it with. */
export type NamedPolicy = { [Key in keyof Policy]?: string | undefined };

export const PRESETS = {
  ask: { approvalPolicy: "on-request", sandbox: "workspace-write", approvalsReviewer: "user" },
  guardian: {
    approvalPolicy: "on-request",
    sandbox: "workspace-write",
    approvalsReviewer: "auto_review",
  },
  yolo: { approvalPolicy: "never", sandbox: "danger-full-access", approvalsReviewer: "user" },
} as const satisfies Record<string, Policy>;

export type Mode = keyof typeof PRESETS;

/** The host's own policy, which no setting can loosen. */
export interface Limits {
  /** The loosest sandbox allowed. */
  sandbox?: SandboxMode | undefined;
  /** Who may let an action out of the sandbox. With `user`, Codex's reviewer agent may not. */
  escalation?: "nobody" | "user" | undefined;
  /** `false` takes Codex's own shell away, as when every command must pass the host's checks. */
  shell?: boolean | undefined;
  /** `false` takes Codex's own web search away. */
  webSearch?: boolean | undefined;
  /** `false` takes all of Codex's own tools away, its MCP servers' too, and leaves the host's. */
  nativeTools?: boolean | undefined;
}

const STRICTEST_FIRST: SandboxMode[] = ["read-only", "workspace-write", "danger-full-access"];

export function isLooser(one: SandboxMode, other: SandboxMode): boolean {
  return STRICTEST_FIRST.indexOf(one) > STRICTEST_FIRST.indexOf(other);
}

export function applyLimits(policy: Policy, limits: Limits = {}): Policy {
  const sandbox =
    STRICTEST_FIRST.find((mode) => mode === policy.sandbox || mode === limits.sandbox) ??
    policy.sandbox;
  return {
    sandbox,
    approvalPolicy: limits.escalation === "nobody" ? "never" : policy.approvalPolicy,
    approvalsReviewer: limits.escalation ? "user" : policy.approvalsReviewer,
  };
}

const MOST_ASKING_FIRST: Policy["approvalPolicy"][] = ["untrusted", "on-request", "never"];

/** Another thread's policy, as far as it is no looser than ours. */
export function stricterOf(ours: Policy, theirs: Policy = ours): Policy {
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
