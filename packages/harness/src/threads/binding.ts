import { hash } from "node:crypto";
import { withSortedKeys } from "@codex-harness/client";
import type { Binding } from "@codex-harness/sessions";
import type { OfferedTool } from "../host-tools.ts";
import type { Told } from "../prompt/build-prompt.ts";
import type { Branch } from "../supervision/branch.ts";

/** What is stored beside a session's thread id. Later releases must read every field. */
export interface ThreadDetails {
  generation?: string | undefined;
  cwd: string;
  /** The last model that the session asked for by name. */
  model?: string | undefined;
  modelProvider: string;
  /** A digest of each declared tool's schema, by `namespace/name`. */
  tools: Record<string, string>;
  /** Whether any tool was declared for the model to find by search. */
  searchable: boolean;
  /** The session's previous threads, oldest first. */
  earlierThreadIds: string[];
  /** Those of them that were ephemeral. */
  earlierEphemeralIds?: string[] | undefined;
  /** Codex keeps the thread in memory alone, and cannot list its turns. */
  ephemeral?: boolean | undefined;
  /** Made when the thread started, so that its hooks have one address each time that it is loaded alike. */
  hookKey?: string | undefined;
  /** The thread is no part of the session's past: no turn has run on it, or another session took it. */
  unused: boolean;
  /** The session has left this thread. Its next turn starts another. */
  detached?: boolean | undefined;
  told?: Told | undefined;
  /** The id of the newest message from elsewhere that the thread has been given. */
  heard?: string | undefined;
  /** The context engine's epoch that the thread was started from. */
  epoch?: string | undefined;
  /** Codex's record of these threads may hold text that was redacted, so tool text is never read from it. */
  redacted?: boolean | undefined;
  /** The session continues another client's thread. */
  branch?: Branch | undefined;
}

export type ThreadBinding = Binding<ThreadDetails>;

/** Where a session's conversation has been. */
export type Past = Pick<ThreadDetails, "earlierThreadIds" | "earlierEphemeralIds" | "redacted">;

/** The session's past up to and including its bound thread. */
export function pastThrough({ threadId, details }: ThreadBinding): Past {
  const { earlierThreadIds, earlierEphemeralIds, ephemeral, redacted } = details;
  return {
    earlierThreadIds: [...earlierThreadIds, threadId],
    earlierEphemeralIds: ephemeral
      ? [...(earlierEphemeralIds ?? []), threadId]
      : earlierEphemeralIds,
    redacted,
  };
}

export function toolDigests(tools: readonly OfferedTool[]): Record<string, string> {
  return Object.fromEntries(
    tools.map(({ namespace, name, inputSchema, schemaVaries }) => [
      `${namespace}/${name}`,
      schemaVaries
        ? "varies"
        : hash("sha256", JSON.stringify(inputSchema, structureOnly), "base64url"),
    ]),
  );
}

/** The first of `wanted` that a thread was not started with. Codex cannot add or change one later. */
export function missingTool(
  declared: Record<string, string>,
  wanted: Record<string, string>,
): string | undefined {
  return Object.keys(wanted)
    .find((name) => declared[name] !== wanted[name])
    ?.replace(/.*\//, "");
}

// Reworded prose, like reordered keys, is not worth a new thread and its uncached history.
function structureOnly(key: string, value: unknown): unknown {
  if (key === "description" && typeof value === "string") return undefined;
  return withSortedKeys(key, value);
}
