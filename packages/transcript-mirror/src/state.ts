// The mirror's part of a session's stored state. Later releases must read every field, so none is renamed.

/** Where a session's conversation has been. Each of its threads hands this on to the next. */
export interface Past {
  /** The session's previous threads, oldest first. */
  earlierThreadIds: string[];
  /** Those of them that were ephemeral. */
  earlierEphemeralIds?: string[] | undefined;
  /** Turns of those threads that failed before anything happened, and were sent again in the next thread. */
  abandonedTurnIds?: string[] | undefined;
  /** What a provider has refused, and no new thread is given: digests of attachments, and ids of records. */
  refused?: { attachments: string[]; messages: string[] } | undefined;
  /** The model's context in tokens, as last reported. */
  contextWindow?: number | undefined;
  /** The index, among the session's threads, of the first one in the context engine's current epoch. */
  firstThreadOfEpoch?: number | undefined;
  /** Codex's record of these threads may hold text that was redacted, so tool text is never read from it. */
  redacted?: boolean | undefined;
}

/** The session's past, and how its current thread stands to the mirror. */
export interface MirrorState extends Past {
  /** The id of the newest message from elsewhere that the thread has been given. */
  heard?: string | undefined;
  /** The mirror's newest turn when the thread started. The thread has it, though not as a turn of its own. */
  carriedThrough?: string | undefined;
  /** Codex keeps the thread in memory alone, and cannot list its turns. */
  ephemeral?: boolean | undefined;
  /** The thread is no part of the session's past: no turn has run on it, or another session took it. */
  unused: boolean;
}

/** Kept in memory for as long as a thread stays loaded, when nobody else can add to it. It starts empty. */
export interface MirrorMemo {
  /** The mirror has every turn of the thread, so Codex need not be asked for missing ones. */
  mirrored?: boolean;
}

/** The session's past before its current thread. */
export function pastBefore(state: MirrorState): Past {
  return {
    earlierThreadIds: state.earlierThreadIds,
    earlierEphemeralIds: state.earlierEphemeralIds,
    abandonedTurnIds: state.abandonedTurnIds,
    refused: state.refused,
    contextWindow: state.contextWindow,
    firstThreadOfEpoch: state.firstThreadOfEpoch,
    redacted: state.redacted,
  };
}

/** The session's past up to and including its current thread. */
export function pastThrough(threadId: string, state: MirrorState): Past {
  const past = pastBefore(state);
  past.earlierThreadIds = [...past.earlierThreadIds, threadId];
  if (state.ephemeral) past.earlierEphemeralIds = [...(past.earlierEphemeralIds ?? []), threadId];
  return past;
}
