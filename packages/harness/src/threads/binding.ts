import type { ToolDigests } from "@codex-harness/host-tools";
import type { Binding } from "@codex-harness/sessions";
import type { Told } from "../prompt/build-prompt.ts";
import type { ThreadHealth } from "../recovery/cure.ts";
import type { Branch } from "../supervision/branch.ts";

/** What is stored beside a session's thread id. Later releases must read every field. */
export interface ThreadDetails extends ThreadHealth {
  generation?: string | undefined;
  cwd: string;
  /** The last model that the session asked for by name. */
  model?: string | undefined;
  /** The model that Codex chose, when nobody named one. */
  defaultModel?: string | undefined;
  modelProvider: string;
  /** The tools that the thread was started with. */
  tools: ToolDigests;
  /** The thread was started without the dispatcher, and is given it as an MCP server. */
  needsToolServer?: boolean | undefined;
  /** Whether any tool was declared for the model to find by search. */
  searchable: boolean;
  /** The session has changed to a model that has no such search. */
  cannotSearch?: boolean | undefined;
  /** The session's previous threads, oldest first. */
  earlierThreadIds: string[];
  /** Those of them that were ephemeral. */
  earlierEphemeralIds?: string[] | undefined;
  /** Tries in those threads that failed before anything happened, and were sent again in the next. */
  abandonedTurnIds?: string[] | undefined;
  /** What a provider has refused, and no new thread is given: digests of attachments, and ids of records. */
  refused?: { attachments: string[]; messages: string[] } | undefined;
  /** The model's context in tokens, as last reported. */
  contextWindow?: number | undefined;
  /** The thread was started from an earlier conversation. */
  wasGivenHistory?: boolean | undefined;
  /** The mirror's newest turn when the thread started. The thread has it, though not as a turn of its own. */
  carriedThrough?: string | undefined;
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
  /** The place, among the session's threads, of the first that was started from that epoch. */
  firstThreadOfEpoch?: number | undefined;
  /** Codex's record of these threads may hold text that was redacted, so tool text is never read from it. */
  redacted?: boolean | undefined;
  /** The session continues another client's thread. */
  branch?: Branch | undefined;
}

export type ThreadBinding = Binding<ThreadDetails>;

/** Where a session's conversation has been. Each of its threads hands this on to the next. */
export type Past = Pick<
  ThreadDetails,
  | "earlierThreadIds"
  | "earlierEphemeralIds"
  | "abandonedTurnIds"
  | "refused"
  | "contextWindow"
  | "firstThreadOfEpoch"
  | "redacted"
  | "branch"
>;

/** The session's past before its bound thread. */
export function pastBefore(details: ThreadDetails): Past {
  const { earlierThreadIds, earlierEphemeralIds, abandonedTurnIds, refused } = details;
  const { contextWindow, firstThreadOfEpoch, redacted, branch } = details;
  return {
    earlierThreadIds,
    earlierEphemeralIds,
    abandonedTurnIds,
    refused,
    contextWindow,
    firstThreadOfEpoch,
    redacted,
    branch,
  };
}

/** The session's past up to and including its bound thread. */
export function pastThrough({ threadId, details }: ThreadBinding): Past {
  const { earlierThreadIds, earlierEphemeralIds, ephemeral } = details;
  return {
    ...pastBefore(details),
    earlierThreadIds: [...earlierThreadIds, threadId],
    earlierEphemeralIds: ephemeral
      ? [...(earlierEphemeralIds ?? []), threadId]
      : earlierEphemeralIds,
  };
}
