import { matchesGlob } from "node:path";
import type { NativeCall } from "./native-calls.ts";

export interface NativeToolList {
  allow?: readonly string[] | undefined;
  deny?: readonly string[] | undefined;
}

/** What the host forbids, which no list can allow again. */
export interface ToolLimits {
  /** `false` takes Codex's own shell away, as when every command must pass the host's checks. */
  shell?: boolean | undefined;
  /** `false` takes Codex's own web search away. */
  webSearch?: boolean | undefined;
  /** `false` takes all of Codex's own tools away, its MCP servers' too, and leaves the host's. */
  nativeTools?: boolean | undefined;
}

/** The config that takes each of Codex's tools out of the prompt, where there is one. */
const SWITCHES: Record<string, Record<string, unknown> | undefined> = {
  exec: { "features.shell_tool": false },
  apply_patch: undefined,
  view_image: { "features.view_image": false },
  web_search: { web_search: "disabled" },
  image_generation: { "features.image_generation": false },
  spawn_agent: { "agents.enabled": false, "features.multi_agent_v2": false },
};

const NATIVE_TOOL_NAMES: readonly string[] = Object.keys(SWITCHES);

const CONNECTORS = "mcp__codex_apps__";

/** Tools that only talk or wait, or manage sub-agents that `spawn_agent` let in. No list covers them. */
const HARMLESS =
  /^(update_plan|sleep|request_(user_input(_async)?|permissions)|send_(message(_to_user_async)?|input)|followup_task|list_agent(s|_models)|(wait|close|resume|interrupt)_agent)$/;

/** Why `name` cannot stand in a list. A mistyped name in a deny list would deny nothing. */
export function problemWithToolName(name: string): string | undefined {
  if (NATIVE_TOOL_NAMES.includes(name) || /^mcp__(.+__.+|.*\*)$/.test(name)) return undefined;
  return `expected ${NATIVE_TOOL_NAMES.join(", ")}, or mcp__SERVER__TOOL with * for any text`;
}

export function withinLimits(list: NativeToolList, limits: ToolLimits): NativeToolList {
  if (limits.nativeTools === false) return { allow: [], deny: [] };
  const deny = [...(list.deny ?? [])];
  if (limits.shell === false) deny.push("exec");
  if (limits.webSearch === false) deny.push("web_search");
  return { allow: list.allow, deny };
}

export function allowsCall(list: NativeToolList, { toolName, params }: NativeCall): boolean {
  const isResource = /^(list|read)_mcp_resource/.test(toolName);
  const server = typeof params.server === "string" ? params.server.trim() : "";
  // With no server named, a listing covers them all.
  if (isResource && !server && list.deny?.some((name) => name.startsWith("mcp__"))) return false;
  return (
    HARMLESS.test(toolName) || allows(list, isResource ? `mcp__${server}__${toolName}` : toolName)
  );
}

export function configForList(list: NativeToolList): Record<string, unknown> {
  return Object.assign(
    {},
    ...NATIVE_TOOL_NAMES.filter((name) => !allows(list, name)).map((name) => SWITCHES[name]),
  );
}

/** Whether config alone cannot enforce the list, so that each call must be checked. */
export function needsChecking({ allow, deny = [] }: NativeToolList): boolean {
  return allow !== undefined || deny.some((name) => !SWITCHES[name]);
}

function allows({ allow, deny = [] }: NativeToolList, name: string): boolean {
  // A connector's tool is `gmail__send_email` to a hook, `gmail_send_email` to the model, and
  // `gmail.send_email` in events. Where spellings are ambiguous, a denial is read widely and a permit narrowly.
  const [, connector, tool] = /^mcp__codex_apps__(.+?)__(.+)/.exec(spelled(name)) ?? [];
  const asConnector = (separator: string): string => `${CONNECTORS}${connector}${separator}${tool}`;
  const exact = connector ? [asConnector("__"), asConnector("_")] : [spelled(name)];
  const possible = connector ? [...exact, CONNECTORS + tool] : exact;
  // Where a name is too long or has a twin, Codex cuts it and adds a hash.
  const stems = possible.flatMap((each) => /^(mcp__.+)_[0-9a-f]{12}$/.exec(each)?.[1] ?? []);
  const matches = (names: string[], pattern: string): boolean =>
    names.some((each) => matchesGlob(each, spelled(pattern)));
  const isDenied = (pattern: string): boolean =>
    matches(possible, pattern) || stems.some((stem) => spelled(pattern).startsWith(stem));
  return !deny.some(isDenied) && (!allow || allow.some((pattern) => matches(exact, pattern)));
}

/** Codex writes `_` for any other sign in an MCP server's or tool's name, and a connector's in lower case. */
function spelled(name: string): string {
  const plain = name.replace(/[^\w*]/g, "_");
  return plain.startsWith(CONNECTORS) ? plain.toLowerCase() : plain;
}
