// Settles a turn's policy between our settings, the host's limits, Codex's config and its managed
// requirements.
import { CodexError } from "@codex-harness/client";
import type { AskForApproval, SandboxMode } from "@codex-harness/protocol";
import {
  applyLimits,
  isLooser,
  stricterOf,
  type SandboxLimits,
  type NamedSettings,
  type SandboxPolicy,
} from "./sandbox-policy.ts";
import { BUILT_IN_PROFILES, modeOfProfile } from "./profiles.ts";
import type { CodexSetup } from "../setup/read-setup.ts";

export interface WantedPolicy {
  /** A default, which gives way to a stricter Codex config and to its managed requirements. */
  policy: SandboxPolicy;
  /** The parts of `policy` that the user chose. They beat Codex's config, and a requirement against one is an error. */
  named?: NamedSettings | undefined;
  limits?: SandboxLimits | undefined;
  /** Another thread's policy, such as that of the thread that this one was branched from. */
  noLooserThan?: SandboxPolicy | undefined;
}

export interface ChosenPolicy {
  approvalPolicy: AskForApproval;
  approvalsReviewer: SandboxPolicy["approvalsReviewer"];
  sandbox: SandboxMode;
  /** The permission profile that holds. It may be looser than `sandbox` only if that is `read-only`. */
  profile: string | undefined;
  /** What had to give way to the managed requirements. */
  notices: string[];
}

type Setup = Pick<CodexSetup, "config" | "layers" | "requirements" | "isUntrusted">;
type Sandbox = Pick<ChosenPolicy, "sandbox" | "profile">;

/** Throws `policy` if the requirements forbid a value that the user named, or leave none within the limits. */
export function choosePolicy(wanted: WantedPolicy, setup: Setup): ChosenPolicy {
  const { named = {} } = wanted;
  const policy = applyLimits(stricterOf(wanted.policy, wanted.noLooserThan), wanted.limits);
  const limits = { ...wanted.limits };
  // A sandbox that had to be tightened must not be loosened again to suit the requirements.
  if (policy.sandbox !== wanted.policy.sandbox) limits.sandbox = policy.sandbox;
  const { allowedApprovalPolicies, allowedApprovalsReviewers } = setup.requirements;
  const notices: string[] = [];

  /** `others` are the values that the requirements and the limits allow, the nearest first. */
  function giveWay<T>(key: keyof SandboxPolicy, value: T, others: T[]): T {
    const choices = [...new Set(others.map(describe))].join(", ");
    const forbidden = `Codex's managed requirements do not allow the ${LABELS[key]} ${describe(value)}`;
    const [nearest] = others;
    if (nearest === undefined)
      throw new CodexError(
        "policy",
        `${forbidden}, nor any other that this turn's limits allow. Ask the administrator.`,
      );
    if (named[key])
      throw new CodexError(
        "policy",
        `${forbidden}, which ${named[key]} asks for. Remove that setting, or choose one that gives ${choices}.`,
      );
    notices.push(`${forbidden}, so this session uses ${describe(nearest)}.`);
    return nearest;
  }

  let sandbox = named.sandbox ? builtIn(policy.sandbox) : stricterSandbox(policy.sandbox, setup);
  if (!allowsSandbox(sandbox, setup))
    sandbox = giveWay("sandbox", sandbox, otherSandboxes(sandbox, limits, setup));

  const isSealed = limits.escalation === "nobody";
  let approvalPolicy =
    named.approvalPolicy || isSealed
      ? policy.approvalPolicy
      : stricterApprovals(policy.approvalPolicy, sandbox, setup);
  if (allowedApprovalPolicies?.every((each) => describe(each) !== describe(approvalPolicy))) {
    const others = isSealed ? [] : nearestApprovals(approvalPolicy, allowedApprovalPolicies);
    approvalPolicy = giveWay("approvalPolicy", approvalPolicy, others);
  }

  const configAsksUser = !named.approvalsReviewer && setup.config.approvals_reviewer === "user";
  let approvalsReviewer = configAsksUser ? "user" : policy.approvalsReviewer;
  const reviewers = allowedApprovalsReviewers?.map((each) =>
    each === "user" ? each : "auto_review",
  );
  if (reviewers && !reviewers.includes(approvalsReviewer)) {
    // Where nobody is ever asked, it makes no difference who would be.
    approvalsReviewer =
      approvalPolicy === "never" && reviewers[0]
        ? reviewers[0]
        : giveWay("approvalsReviewer", approvalsReviewer, limits.escalation ? [] : reviewers);
  }
  return { ...sandbox, approvalPolicy, approvalsReviewer, notices };
}

export function allowsSandbox({ sandbox, profile }: Sandbox, { requirements }: Setup): boolean {
  const { allowedSandboxModes: modes, allowedPermissionProfiles: profiles } = requirements;
  if (profiles && !profiles[profile ?? BUILT_IN_PROFILES[sandbox]]) return false;
  return modes?.includes(sandbox) ?? true;
}

/** The profile that Codex would use by itself. A `sandbox_mode` in a higher layer replaces it. */
export function configuredProfile({ config, layers, requirements }: Setup): string | undefined {
  const deciding = layers
    .map((layer) => (layer.config ?? {}) as Record<string, unknown>)
    .find((each) => each.default_permissions ?? each.sandbox_mode);
  if (deciding && !deciding.default_permissions && !requirements.allowedPermissionProfiles)
    return undefined;
  const profile = config.default_permissions ?? requirements.defaultPermissions;
  return typeof profile === "string" ? profile : undefined;
}

const LABELS: Record<keyof SandboxPolicy, string> = {
  sandbox: "sandbox",
  approvalPolicy: "approval policy",
  approvalsReviewer: "reviewer",
};

function describe(value: unknown): string {
  const { profile, sandbox } = value as Partial<Sandbox>;
  return JSON.stringify(profile ?? sandbox ?? value);
}

function builtIn(sandbox: SandboxMode): Sandbox {
  return { sandbox, profile: undefined };
}

function stricterSandbox(ours: SandboxMode, setup: Setup): Sandbox {
  const { config, requirements } = setup;
  const profile = configuredProfile(setup);
  if (!profile) {
    const theirs = config.sandbox_mode ?? ours;
    return builtIn(isLooser(theirs, ours) ? ours : theirs);
  }
  const theirs = modeOfProfile(profile, config);
  if (!isLooser(theirs, ours)) return { sandbox: theirs, profile };
  // A profile of the user's own may also limit what is read, so a read-only copy of it is made.
  const canBeCopied = !profile.startsWith(":") && !requirements.allowedPermissionProfiles;
  return ours === "read-only" && canBeCopied ? { sandbox: ours, profile } : builtIn(ours);
}

/** Those that are no looser than `wanted` come first, the loosest of them first. */
function otherSandboxes(wanted: Sandbox, limits: SandboxLimits, setup: Setup): Sandbox[] {
  const { defaultPermissions, allowedPermissionProfiles } = setup.requirements;
  const profiles = [defaultPermissions ?? [], Object.keys(allowedPermissionProfiles ?? {})].flat();
  const allowed = [
    ...profiles.map((profile) => ({ sandbox: modeOfProfile(profile, setup.config), profile })),
    ...(Object.keys(BUILT_IN_PROFILES) as SandboxMode[])
      .filter(() => !allowedPermissionProfiles)
      .map(builtIn),
  ].filter(
    (each) => allowsSandbox(each, setup) && !isLooser(each.sandbox, limits.sandbox ?? each.sandbox),
  );
  const nearestFirst: Record<SandboxMode, SandboxMode[]> = {
    "read-only": ["read-only", "workspace-write"],
    "workspace-write": ["workspace-write", "read-only"],
    "danger-full-access": ["danger-full-access", "workspace-write", "read-only"],
  };
  return nearestFirst[wanted.sandbox].flatMap((mode) =>
    allowed.filter(({ sandbox }) => sandbox === mode),
  );
}

function stricterApprovals(
  ours: SandboxPolicy["approvalPolicy"],
  { sandbox }: Sandbox,
  setup: Setup,
): AskForApproval {
  const { config, isUntrusted } = setup;
  const theirs = config.approval_policy ?? (isUntrusted ? "untrusted" : ours);
  if (ours === "untrusted" || theirs === "untrusted") return "untrusted";
  // Inside a sandbox, `never` lets nothing out of it. Beside full access it only means "do not ask".
  const isSandboxed = sandbox !== "danger-full-access";
  if (theirs !== "never") return ours === "never" && isSandboxed ? ours : theirs;
  const profile = configuredProfile(setup);
  const theirSandbox = profile ? modeOfProfile(profile, config) : config.sandbox_mode;
  return isSandboxed && theirSandbox !== "danger-full-access" ? theirs : ours;
}

function nearestApprovals(wanted: AskForApproval, allowed: AskForApproval[]): AskForApproval[] {
  const nearestFirst =
    wanted === "never"
      ? ["granular", "on-request", "untrusted"]
      : ["on-request", "granular", "untrusted", "never"];
  return nearestFirst.flatMap((kind) =>
    allowed.filter((each) => (typeof each === "string" ? each : "granular") === kind),
  );
}
