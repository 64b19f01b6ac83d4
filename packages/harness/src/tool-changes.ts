// Codex fixes a thread's tools when it starts, and declaring others would cost the provider's cache.
// So the model is told in words how the host's tools differ from those, and calls the new ones
// through the dispatcher.
import { hash } from "node:crypto";
import { DISPATCHER_NAME, DISPATCHER_SERVER, withSortedKeys } from "@codex-harness/client";
import { DIRECT_NAMESPACE, type OfferedTool } from "./host-tools.ts";

/** A digest of each tool's schema, by `namespace/name`. */
export type ToolDigests = Record<string, string>;

export interface ToolChanges {
  added: OfferedTool[];
  /** Those whose parameters are not what the thread was told. */
  changed: OfferedTool[];
  withdrawn: string[];
}

/** A longer entry is cut short, and the model asks for the rest if it wants the tool. */
const LONGEST_ENTRY = 1_000;
const SHORT_DESCRIPTION = 160;
/** The entries share this many characters. With hundreds of them, each is little more than a name. */
const ALL_ENTRIES = 60_000;

export function toolDigests(tools: readonly OfferedTool[]): ToolDigests {
  return Object.fromEntries(
    tools.map((tool) => [`${tool.namespace}/${tool.name}`, digestOf(tool)]),
  );
}

export function hasDispatcher(declared: ToolDigests): boolean {
  return `${DIRECT_NAMESPACE}/${DISPATCHER_NAME}` in declared;
}

/** To a model that `cannotSearch`, a tool that was declared for search is as good as new. */
export function toolChanges(
  declared: ToolDigests,
  tools: readonly OfferedTool[],
  cannotSearch: boolean = false,
): ToolChanges {
  const digests = new Map(
    Object.entries(declared).map(([path, digest]) => [path.slice(path.indexOf("/") + 1), digest]),
  );
  digests.delete(DISPATCHER_NAME);
  for (const { name, deferLoading } of tools)
    if (cannotSearch && deferLoading) digests.delete(name);
  const offered = new Set(tools.map(({ name }) => name));
  // In an order of their own, so that the same tools are never announced twice.
  const sorted = tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return {
    added: sorted.filter(({ name }) => !digests.has(name)),
    changed: sorted.filter(
      (tool) =>
        digests.has(tool.name) && !tool.schemaVaries && digests.get(tool.name) !== digestOf(tool),
    ),
    withdrawn: [...digests.keys()].filter((name) => !offered.has(name)),
  };
}

/** The prompt's section on the changes, or nothing if there are none. */
export function announce(
  { added, changed, withdrawn }: ToolChanges,
  declared: ToolDigests,
): string | undefined {
  const namespace = hasDispatcher(declared) ? DIRECT_NAMESPACE : `mcp__${DISPATCHER_SERVER}`;
  const room = Math.min(LONGEST_ENTRY, ALL_ENTRIES / (added.length + changed.length));
  const list = (tools: OfferedTool[]): string =>
    tools.map((tool) => entryOf(tool, room)).join("\n");
  const parts = [
    added.length > 0 && `New tools:\n${list(added)}`,
    changed.length > 0 && `Tools with new parameters:\n${list(changed)}`,
    added.length + changed.length > 0 &&
      `Call these through the tool ${DISPATCHER_NAME} in the namespace ${namespace}, as {"tool": NAME, "arguments": {…}}. Where no parameters are shown, first ask it for them with {"tool": NAME, "describe": true}.`,
    withdrawn.length > 0 && `Tools that are not available now: ${withdrawn.join(", ")}.`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  return ["The host's tools differ from those declared to you, as follows.", ...parts].join("\n\n");
}

// As JSON, so that no description can pass for another entry.
function entryOf(
  { name, description, inputSchema: parameters }: OfferedTool,
  room: number,
): string {
  const whole = JSON.stringify({ name, description, parameters });
  return whole.length <= room
    ? whole
    : JSON.stringify({
        name,
        description: description.slice(0, Math.min(SHORT_DESCRIPTION, room / 2)),
      });
}

function digestOf({ inputSchema, schemaVaries }: OfferedTool): string {
  return schemaVaries
    ? "varies"
    : hash("sha256", JSON.stringify(inputSchema, structureOnly), "base64url");
}

// Reworded prose, like reordered keys, is not worth announcing.
function structureOnly(key: string, value: unknown): unknown {
  if (key === "description" && typeof value === "string") return undefined;
  return withSortedKeys(key, value);
}
