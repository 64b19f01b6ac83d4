// The gateway works out a tool policy only for an attempt, and a review has none. So wherever a
// policy might apply, the review is refused.
import type { Host } from "@codex-harness/harness";
import type { OpenClawPluginApi } from "openclaw/plugin-sdk/plugin-entry";
import type { GatewaySession } from "./outside-turn.ts";

type ToolsConfig = Pick<
  NonNullable<GatewaySession["config"]["tools"]>,
  "profile" | "allow" | "deny" | "byProvider" | "toolsBySender" | "fs" | "exec"
>;

/** The profiles that have the shell and the file tools. */
const OPEN_PROFILES = new Set(["full", "coding"]);

/** The host to review with: it may read, and nothing more. Throws if even that may be too much. */
export function reviewingHost(
  api: OpenClawPluginApi,
  session: GatewaySession,
  channel: string,
  host: Host,
): Host {
  const reason =
    host.limits?.shell === false
      ? "its exec policy restricts the shell"
      : restriction(api, session, channel);
  if (reason)
    throw new Error(
      `This session cannot run Codex's review, because ${reason}. Ask for a review in a message instead.`,
    );
  return { ...host, limits: { ...host.limits, sandbox: "read-only", escalation: "nobody" } };
}

function restriction(
  { runtime }: OpenClawPluginApi,
  { config, agentId, sessionKey, entry }: GatewaySession,
  channel: string,
): string | undefined {
  if (runtime.sandbox.resolveWorkspaceAuthority({ config, agentId, sessionKey }).sandboxed)
    return "the gateway sandboxes it";
  if ((entry.permissionMode ?? "full") !== "full") return "its permission mode is not full access";
  if ([config.tools, config.agents?.entries?.[agentId]?.tools].some(restricts))
    return "the agent's tools are restricted";
  if (
    entry.spawnedBy ||
    entry.toolOverrides ||
    entry.execHost ||
    /:(subagent|acp):/.test(sessionKey)
  )
    return "it has tool rules of its own";
  // A group's session names its channel, and can also be reached from the web chat.
  const channels = [channel, ...sessionKey.split(":")].map((name) => config.channels?.[name]);
  return channels.some(hasToolRules) ? "its channel has tool rules" : undefined;
}

/**
 * Each channel's plugin decides where its rules go, such as under accounts, groups, guilds or topics.
 * So every level is searched, and a rule for any conversation of the channel counts.
 */
function hasToolRules(settings: unknown): boolean {
  if (typeof settings !== "object" || settings === null) return false;
  const { tools, toolsBySender } = settings as { tools?: unknown; toolsBySender?: unknown };
  const policies = [tools, ...Object.values(toolsBySender ?? {})];
  return policies.some(mayTakeToolsAway) || Object.values(settings).some(hasToolRules);
}

/** A shape that we do not know counts as a restriction. */
function mayTakeToolsAway(policy: unknown): boolean {
  if (policy === undefined || policy === null) return false;
  if (typeof policy !== "object" || Array.isArray(policy)) return true;
  return Object.values(policy).some((names) => !Array.isArray(names) || names.length > 0);
}

function restricts(tools: ToolsConfig | undefined): boolean {
  const { profile = "full", allow, deny, byProvider, toolsBySender, fs, exec } = tools ?? {};
  return (
    !OPEN_PROFILES.has(profile) ||
    [allow, deny, byProvider, toolsBySender].some((rules) => Object.keys(rules ?? {}).length > 0) ||
    fs?.workspaceOnly === true ||
    exec?.host === "node" ||
    exec?.host === "sandbox"
  );
}
