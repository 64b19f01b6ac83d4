import { expect, test } from "vitest";
import { settingsOf } from "../../test/rig.ts";
import { applyLimits, PRESETS } from "../policy.ts";
import { choosePolicy } from "./choose-policy.ts";

function choose({ appServer, env, byDefault, limits = {}, ...setup }) {
  const settings = settingsOf({ appServer }, env);
  return choosePolicy(
    {
      policy: applyLimits(byDefault ?? settings.policy, limits),
      named: settings.namedPolicy,
      limits,
    },
    { config: {}, layers: [], requirements: {}, ...setup },
  );
}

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
  [{ byDefault: PRESETS.guardian, config: { approvals_reviewer: "user" } }, PRESETS.ask],
  [{ appServer: { mode: "ask" }, config: { default_permissions: ":read-only" } }, PRESETS.ask],
  [
    { appServer: { sandbox: "danger-full-access" }, config: { approval_policy: "never" } },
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
    { byDefault: PRESETS.guardian, requirements: { allowedApprovalsReviewers: ["user"] } },
    { approvalsReviewer: "user", notices: [expect.stringContaining("reviewer")] },
  ],
])("%j gives %j", (given, expected) => {
  expect(choose(given)).toMatchObject(expected);
});

const onlyReadOnly = { allowedSandboxModes: ["read-only"] };

test.each([
  [{ appServer: { mode: "yolo" }, requirements: onlyReadOnly }, "appServer.mode in config"],
  [{ env: { X_SANDBOX: "workspace-write" }, requirements: onlyReadOnly }, "X_SANDBOX"],
  [{ limits: { sandbox: "read-only" }, requirements: onlyCorp }, "this turn's limits"],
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
