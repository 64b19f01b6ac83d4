import type { SandboxPolicy, SandboxRequest } from "@codex-harness/sandbox";
import type { Host } from "./host.ts";
import type { Shared } from "./shared.ts";

/** What our side asks of a turn's sandbox. A branch is never looser than its `source`. */
export function sandboxRequest(
  { settings, sessions, trajectories }: Shared,
  host: Host,
  source?: SandboxPolicy,
): SandboxRequest {
  return {
    policy: settings.policy,
    named: settings.namedPolicy,
    limits: host.limits,
    noLooserThan: source,
    protectedPaths: [
      host.protectedPaths,
      sessions.paths,
      trajectories?.paths,
      host.transcript?.paths,
    ].flatMap((paths) => paths ?? []),
  };
}
