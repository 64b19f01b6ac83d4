// Codex marks a project as trusted if a thread starts there with a writable sandbox, so we start
// read-only. Under a managed list of permission profiles it ignores `sandbox`, and would mark it.
import type { ThreadStartParams, ThreadStartResponse } from "@codex-harness/protocol";
import type { Request } from "../rpc/requests.ts";
import { CodexError } from "../errors.ts";

type Start = (params: ThreadStartParams) => Promise<ThreadStartResponse>;

/** Starts a thread, and leaves the project's trust in the user's config as it is. */
export async function startWithoutTrusting(
  request: Request,
  params: ThreadStartParams,
  start: Start,
  signal: AbortSignal | undefined,
): Promise<ThreadStartResponse> {
  const { cwd } = params;
  if (!cwd) return start(params);
  const managed = await request("configRequirements/read", {}, { signal }).catch(
    (error: unknown) => {
      if (!(error instanceof CodexError && error.kind === "unsupported")) throw error;
    },
  );
  const profiles = managed?.requirements?.allowedPermissionProfiles;
  if (!profiles) return start(params);
  if (params.sandbox && profiles[":read-only"])
    return start({ ...params, sandbox: undefined, permissions: ":read-only" });

  const { config, layers } = await request("config/read", { cwd, includeLayers: true }, { signal });
  const hasTrustedConfig = layers?.some(
    ({ name, disabledReason }) => name.type === "project" && !disabledReason,
  );
  if (hasTrustedConfig || Object.hasOwn(config.projects ?? {}, cwd)) return start(params);
  // Only the `cwd` of a start is marked, and this project has no config that needs it there.
  const environments = [{ environmentId: "local", cwd }];
  const opened = await start({ ...params, cwd: undefined, environments });
  await request("thread/settings/update", { threadId: opened.thread.id, cwd });
  return { ...opened, cwd };
}
