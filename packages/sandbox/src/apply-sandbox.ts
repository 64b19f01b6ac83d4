import { CodexError, type Thread } from "@codex-harness/client";
import { allowsSandbox } from "./policy/choose-policy.ts";
import type { CodexSetup } from "./setup/read-setup.ts";
import type { SandboxPlan } from "./plan-sandbox.ts";

/** Puts the thread's next turns under the plan, and resolves with notices for the user. */
export async function applySandbox(
  thread: Thread,
  { policy, ownProfile, exposed, notices }: SandboxPlan,
  setup: CodexSetup,
): Promise<string[]> {
  const { approvalPolicy, approvalsReviewer, sandbox, profile } = policy;
  thread.configure({ approvalPolicy, approvalsReviewer });
  const refusal = ownProfile && (await tryProfile(thread, ownProfile.id));
  if (ownProfile && !refusal) return notices;

  const [path] = exposed;
  const readOnly = { sandbox: "read-only", profile: undefined } as const;
  const turnsReadOnly = refusal && path && allowsSandbox(readOnly, setup);
  if (turnsReadOnly) thread.configure({ sandbox: "read-only" });
  else if (profile) await thread.usePermissions(profile);
  else thread.configure({ sandbox });
  if (!refusal || sandbox === "read-only") return notices;

  const cause = setup.requirements.allowedPermissionProfiles
    ? "Codex's managed requirements allow no permission profile of ours"
    : "Codex did not take our permission profile, as happens if it is old or another client has the thread open";
  const consequence = turnsReadOnly
    ? `the sandbox is read-only. Otherwise a command could change ${path}, which governs this session. Keep that outside the working folder and the temporary folder`
    : `a command can change ${path ?? "the .git of repositories below the working folder"}`;
  return [...notices, `${cause}, so ${consequence}.`];
}

async function tryProfile(thread: Thread, id: string): Promise<CodexError | undefined> {
  try {
    await thread.usePermissions(id);
    return undefined;
  } catch (error) {
    if (error instanceof CodexError && ["invalid", "unsupported"].includes(error.kind))
      return error;
    throw error;
  }
}
