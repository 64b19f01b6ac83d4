// Codex fixes a thread's tools when it starts, and declaring others would cost the provider's cache.
// So the model is told in words how the host's tools differ from those, and calls the new ones
// through the dispatcher.
import { hash } from "node:crypto";
import { DISPATCHER_NAME } from "./dispatcher.ts";
import { namespaceOf } from "./namespaces.ts";
import { isRecord } from "./schema/json-schema.ts";
import type { UsableTool } from "./usable-tools.ts";

/** A digest of each tool's schema, by `namespace/name`. */
export type ToolDigests = Record<string, string>;

interface ToolChanges {
  added: UsableTool[];
  /** Those whose parameters are not what the thread was told. */
  changed: UsableTool[];
  withdrawn: string[];
}

/** A longer entry is cut short, and the model asks for the rest if it wants the tool. */
const LONGEST_ENTRY = 1_000;
const SHORT_DESCRIPTION = 160;
/** The entries share this many characters. With hundreds of them, each is little more than a name. */
const ALL_ENTRIES = 60_000;

/** By schema. `json` shows whether the host has since changed the schema in place. */
const knownDigests = new WeakMap<object, { json: string; digest: string }>();

export function toolDigests(tools: readonly UsableTool[]): ToolDigests {
  return Object.fromEntries(
    tools.map((tool) => [`${namespaceOf(tool)}/${tool.name}`, digestOf(tool)]),
  );
}

export function hasDispatcher(declared: ToolDigests): boolean {
  return Object.keys(declared).some((path) => splitPath(path).name === DISPATCHER_NAME);
}

/** Reads a key of `ToolDigests`. A name may hold a slash, but a namespace cannot. */
export function splitPath(path: string): { namespace: string; name: string } {
  const slash = path.indexOf("/");
  return { namespace: path.slice(0, slash), name: path.slice(slash + 1) };
}

/** To a model that `cannotSearch`, a tool that was declared for search is as good as new. */
export function toolChanges(
  declared: ToolDigests,
  tools: readonly UsableTool[],
  cannotSearch: boolean = false,
): ToolChanges {
  const digests = new Map(
    Object.entries(declared).map(([path, digest]) => [splitPath(path).name, digest]),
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
  dispatcherNamespace: string,
): string | undefined {
  const room = Math.min(LONGEST_ENTRY, ALL_ENTRIES / (added.length + changed.length));
  const list = (tools: UsableTool[]): string => tools.map((tool) => entryOf(tool, room)).join("\n");
  const parts = [
    added.length > 0 && `New tools:\n${list(added)}`,
    changed.length > 0 && `Tools with new parameters:\n${list(changed)}`,
    added.length + changed.length > 0 &&
      `Call these through the tool ${DISPATCHER_NAME} in the namespace ${dispatcherNamespace}, as {"tool": NAME, "arguments": {…}}. Where no parameters are shown, first ask it for them with {"tool": NAME, "describe": true}.`,
    withdrawn.length > 0 && `Tools that are not available now: ${withdrawn.join(", ")}.`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  return ["The host's tools differ from those declared to you, as follows.", ...parts].join("\n\n");
}

// As JSON, so that no description can pass for another entry.
function entryOf({ name, description, inputSchema: parameters }: UsableTool, room: number): string {
  const whole = JSON.stringify({ name, description, parameters });
  return whole.length <= room
    ? whole
    : JSON.stringify({
        name,
        description: description.slice(0, Math.min(SHORT_DESCRIPTION, room / 2)),
      });
}

function digestOf({ inputSchema, schemaVaries }: UsableTool): string {
  if (schemaVaries) return "varies";
  const json = JSON.stringify(inputSchema);
  const known = knownDigests.get(inputSchema);
  if (known?.json === json) return known.digest;
  const digest = hash("sha256", JSON.stringify(inputSchema, structureOnly), "base64url");
  // `true` is a schema too, but cannot be a key.
  if (typeof inputSchema === "object") knownDigests.set(inputSchema, { json, digest });
  return digest;
}

// Reworded prose, like reordered keys, is not worth announcing.
function structureOnly(key: string, value: unknown): unknown {
  if (key === "description" && typeof value === "string") return undefined;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
