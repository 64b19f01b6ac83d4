import { QUESTIONS_CONFIG } from "@codex-harness/approval-bridge";
import type { HookName } from "@codex-harness/hook-relay";
import type { Host } from "../host.ts";
import { configForList, type NativeToolList, needsChecking } from "../native-tools.ts";
import type { Settings } from "../settings/resolve.ts";
import { webSearchConfig } from "../web-search.ts";
import { hasHook } from "./hook-runner.ts";
import type { Hooks } from "./hooks.ts";

/** What a turn's settings and hooks need of its thread. Known before the thread is loaded. */
export interface PolicyPlan {
  hooks: readonly Hooks[];
  nativeTools: NativeToolList;
  /** Where Codex's own tools meet `before_tool_call`. */
  gateAt: "preToolUse" | "permissionRequest" | undefined;
  observesNativeTools: boolean;
  redacts: boolean;
  /** Set if the settings keep a blocking hook from seeing every call. */
  warning: string | undefined;
  /** Codex's hooks to install. With none, nothing is relayed. */
  relayed: HookName[];
  keepWebSearch: boolean;
  config: Record<string, unknown>;
}

export function planPolicy(settings: Settings, host: Host): PolicyPlan {
  const hooks = [host.hooks ?? []].flat();
  const { events } = settings.nativeHookRelay;
  const { allow, deny = [] } =
    host.limits?.nativeTools === false ? { allow: [] as string[] } : settings.nativeTools;
  const { shell = true, webSearch = true } = host.limits ?? {};
  const nativeTools = {
    allow,
    deny: [...deny, ...(shell ? [] : ["exec"]), ...(webSearch ? [] : ["web_search"])],
  };
  const hasPolicy = hasHook(hooks, "before_tool_call");
  const relaysPermission =
    events.includes("permission_request") && (hasPolicy || host.approve !== undefined);
  const gateAt = !hasPolicy
    ? undefined
    : events.includes("pre_tool_use")
      ? "preToolUse"
      : relaysPermission
        ? "permissionRequest"
        : undefined;
  const redacts = settings.redact.length > 0 || hasHook(hooks, "redact_tool_result");
  const wanted: Record<HookName, boolean> = {
    preToolUse: gateAt === "preToolUse" || needsChecking(nativeTools),
    postToolUse: redacts,
    permissionRequest: relaysPermission,
    afterCompaction: hasHook(hooks, "review_compaction"),
    stop: events.includes("before_agent_finalize") && hasHook(hooks, "before_agent_finalize"),
  };
  return {
    hooks,
    nativeTools,
    gateAt,
    observesNativeTools: events.includes("post_tool_use"),
    redacts,
    warning:
      hasPolicy && gateAt !== "preToolUse"
        ? 'nativeHookRelay.events lacks "pre_tool_use", so Codex\'s own tools can run unseen by before_tool_call.'
        : undefined,
    relayed: (Object.keys(wanted) as HookName[]).filter((name) => wanted[name]),
    keepWebSearch: gateAt !== "preToolUse" || allow?.includes("web_search") === true,
    config: {
      ...webSearchConfig(host.webSearch),
      ...configForList(nativeTools),
      ...(host.ask && QUESTIONS_CONFIG),
      ...(host.mcpServers && { mcp_servers: host.mcpServers }),
    },
  };
}
