// Which of Codex's stored turns make up a session's past, and what of them may be recorded.
import type { TurnEvent } from "@codex-harness/client";
import type { RecordedEvent } from "./recorder.ts";
import { WITHHELD_OUTPUT } from "./records.ts";
import type { Past } from "./state.ts";
import type { StoredSource } from "./stored-turns.ts";

/** Tells the user's own text in a turn's input from text that the host added to it. */
export type IsUsersOwn = (text: string) => boolean;

interface Options extends Pick<StoredSource, "codex" | "signal" | "unstored" | "onMissing"> {
  isUsersOwn?: IsUsersOwn | undefined;
}

export function storedPast(past: Past, { isUsersOwn, ...options }: Options): StoredSource {
  const { earlierThreadIds, earlierEphemeralIds = [], abandonedTurnIds, redacted } = past;
  // Codex has nothing of an ephemeral thread, and must not be asked for it.
  for (const id of earlierEphemeralIds) options.onMissing?.(id);
  return {
    ...options,
    threadIds: earlierThreadIds.filter((id) => !earlierEphemeralIds.includes(id)),
    skippedTurnIds: abandonedTurnIds,
    clean: (event) => withUsersOwnInput(redacted ? withoutToolText(event) : event, isUsersOwn),
  };
}

export function withUsersOwnInput(event: TurnEvent, isUsersOwn: IsUsersOwn | undefined): TurnEvent {
  if (event.type !== "input" || !isUsersOwn) return event;
  return { ...event, texts: event.texts.filter(isUsersOwn) };
}

/** Codex stored a call's arguments and result raw, and the policy that redacted them at the time may be gone. */
function withoutToolText(event: TurnEvent): RecordedEvent {
  if (event.type !== "tool" || event.phase !== "end") return event;
  return {
    ...event,
    kind: "builtin",
    input: {},
    output: WITHHELD_OUTPUT,
    withheld: true,
    images: 0,
    media: undefined,
  };
}
