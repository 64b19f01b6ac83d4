import type { Host } from "../host.ts";
import { applyLimits, type Policy, stricterOf } from "../policy.ts";
import type { Shared } from "../shared.ts";
import type { SandboxRequest } from "./plan-sandbox.ts";

/** What our side asks of a turn's sandbox. A branch is never looser than its `source`. */
export function sandboxRequest(
  { settings, sessions, trajectories }: Shared,
  host: Host,
  source?: Policy,
): SandboxRequest {
  const policy = applyLimits(stricterOf(settings.policy, source), host.limits);
  const wasLimited = policy.sandbox !== settings.policy.sandbox;
  return {
    policy,
    named: settings.namedPolicy,
    limits: { ...host.limits, ...(wasLimited && { sandbox: policy.sandbox }) },
    protectedPaths: [
      host.protectedPaths,
      sessions.paths,
      trajectories?.paths,
      host.transcript?.paths,
    ].flatMap((paths) => paths ?? []),
  };
}
