import type { Limits } from "@codex-harness/harness";
import { execPolicy } from "openclaw/plugin-sdk/agent-harness-runtime";
import { loadExecApprovals, resolveExecApprovalsFromFile } from "openclaw/plugin-sdk/infra-runtime";
import type { Attempt } from "./sdk.ts";

type ExecPolicy = ReturnType<typeof execPolicy.resolveExecModePolicy>;
type Layer = { [Key in "mode" | "security" | "ask"]?: ExecPolicy[Key] | undefined };

/** Codex's shell cannot apply an allowlist or ask about every command, so those modes lose it. */
const LIMITS: Record<ExecPolicy["mode"], Limits> = {
  full: {},
  auto: { sandbox: "workspace-write" },
  ask: { sandbox: "workspace-write", escalation: "user", shell: false },
  allowlist: { sandbox: "workspace-write", escalation: "nobody", shell: false },
  deny: { sandbox: "workspace-write", escalation: "nobody", shell: false },
};

/** The gateway's exec policy for this turn, as limits on Codex's own tools. */
export function limitsOf({
  config,
  agentId = "main",
  execOverrides,
  permissionMode,
}: {
  [Key in "config" | "agentId" | "execOverrides" | "permissionMode"]?: Attempt[Key] | undefined;
}): Limits {
  const overrides = { security: "full", ask: "off" } as const;
  const floor = resolveExecApprovalsFromFile({
    file: loadExecApprovals(),
    agentId,
    overrides,
  }).agent;
  const unset = execPolicy.resolveExecModePolicy(overrides);
  // A session that an administrator gave full access is exempt from the configured policy.
  const exempt = permissionMode === "full";
  const configured = exempt
    ? []
    : [config?.tools?.exec, config?.agents?.entries?.[agentId]?.tools?.exec];
  const policy = [...configured, execOverrides].reduce<ExecPolicy>(applyLayer, unset);
  const security = execPolicy.minSecurity(policy.security, floor.security);
  const ask = execPolicy.maxAsk(policy.ask, floor.ask);
  const unchanged = exempt || (security === policy.security && ask === policy.ask);
  const { mode, ask: asks } = unchanged
    ? policy
    : execPolicy.resolveExecModePolicy({ security, ask });
  return LIMITS[mode === "full" && asks === "always" ? "ask" : mode];
}

function applyLayer(base: ExecPolicy, layer: Layer | undefined): ExecPolicy {
  if (!layer?.mode && !layer?.security && !layer?.ask) return base;
  return execPolicy.resolveExecModePolicy({
    mode: layer.mode ?? null,
    security: layer.security ?? base.security,
    ask: layer.ask ?? base.ask,
  });
}
