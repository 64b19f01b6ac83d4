import { expect, test } from "vitest";
import { choosePolicy } from "./choose-policy.ts";
import { PRESETS, stricterOf } from "./sandbox-policy.ts";

const choose = ({ policy = PRESETS.ask, named, limits, noLooserThan, ...setup }) =>
  choosePolicy(
    { policy, named, limits, noLooserThan },
    { config: {}, layers: [], requirements: {}, ...setup },
  );
const byMode = { sandbox: "the mode", approvalPolicy: "the mode", approvalsReviewer: "the mode" };

const granular = { granular: { sandbox_approval: false, rules: true, mcp_elicitations: true } };
const onlyCorp = { defaultPermissions: "corp", allowedPermissionProfiles: { corp: true } };

test.each([
  [{}, { ...PRESETS.ask, notices: [] }],
  [{ config: { sandbox_mode: "read-only" } }, { sandbox: "read-only" }],
  [{ config: { sandbox_mode: "danger-full-access", approval_policy: "never" } }, PRESETS.ask],
  [
    { config: { default_permissions: ":danger-full-access", approval_policy: "never" } },
    PRESETS.ask,
  ],
  [{ config: { approval_policy: "never" } }, { approvalPolicy: "never" }],
  [{ config: { approval_policy: granular } }, { approvalPolicy: granular }],
  [{ isUntrusted: true }, { approvalPolicy: "untrusted" }],
  [{ config: { approvals_reviewer: "auto_review" } }, { approvalsReviewer: "user" }],
  [{ policy: PRESETS.guardian, config: { approvals_reviewer: "user" } }, PRESETS.ask],
  [{ named: byMode, config: { default_permissions: ":read-only" } }, PRESETS.ask],
  [
    {
      policy: { ...PRESETS.ask, sandbox: "danger-full-access" },
      named: { sandbox: "a flag" },
      config: { approval_policy: "never" },
    },
    { approvalPolicy: "on-request" },
  ],
  [
    {
      config: { default_permissions: ":workspace", sandbox_mode: "read-only" },
      layers: [
        { config: { sandbox_mode: "read-only" } },
        { config: { default_permissions: ":workspace" } },
      ],
    },
    { sandbox: "read-only", profile: undefined },
  ],
  [{ requirements: onlyCorp }, { profile: "corp", notices: [] }],
  [
    { requirements: { allowedApprovalPolicies: ["never", "untrusted"] } },
    { approvalPolicy: "untrusted", notices: [expect.stringContaining('uses "untrusted"')] },
  ],
  [
    { policy: PRESETS.guardian, requirements: { allowedApprovalsReviewers: ["user"] } },
    { approvalsReviewer: "user", notices: [expect.stringContaining("reviewer")] },
  ],
])("%j gives %j", (given, expected) => {
  expect(choose(given)).toMatchObject(expected);
});

const onlyReadOnly = { allowedSandboxModes: ["read-only"] };

test.each([
  [{ policy: PRESETS.yolo, named: byMode, requirements: onlyReadOnly }, "the mode"],
  [{ named: { sandbox: "X_SANDBOX" }, requirements: onlyReadOnly }, "X_SANDBOX"],
  [{ limits: { sandbox: "read-only" }, requirements: onlyCorp }, "this turn's limits"],
  [
    { noLooserThan: { ...PRESETS.ask, sandbox: "read-only" }, requirements: onlyCorp },
    "this turn's limits",
  ],
  [
    { limits: { escalation: "nobody" }, requirements: { allowedApprovalPolicies: ["on-request"] } },
    "this turn's limits",
  ],
  [
    {
      limits: { escalation: "user" },
      requirements: { allowedApprovalsReviewers: ["auto_review"] },
    },
    "this turn's limits",
  ],
])("%j is refused, naming %s", (given, cause) => {
  expect(() => choose(given)).toThrow(cause);
});

const policy = (approvalPolicy, sandbox, approvalsReviewer = "user") => ({
  approvalPolicy,
  sandbox,
  approvalsReviewer,
});

test.each([
  [PRESETS.ask, PRESETS.yolo, PRESETS.ask],
  [PRESETS.yolo, PRESETS.ask, PRESETS.ask],
  [PRESETS.ask, PRESETS.guardian, PRESETS.ask],
  [PRESETS.guardian, policy("untrusted", "read-only"), policy("untrusted", "read-only")],
  [policy("never", "read-only"), PRESETS.ask, policy("never", "read-only")],
])("a branch's policy is never looser than ours: %j with %j", (ours, theirs, expected) => {
  expect(stricterOf(ours, theirs)).toEqual(expected);
});
