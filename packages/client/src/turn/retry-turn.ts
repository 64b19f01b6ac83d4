// Nothing makes Codex send a silent request again, so its turn is interrupted and another is started.
import type { Connection } from "../connection/connection.ts";
import type { TurnKind } from "./state.ts";

/** Codex tells the model that a turn was interrupted on purpose, and the model might leave it at that. */
const CARRY_ON =
  "The interruption above was a connection failure, and not the user's wish. Go on with the request from where you were, without repeating what is done or mentioning the interruption.";

interface FirstTry {
  threadId: string;
  kind: TurnKind;
  turnId: string;
  params: object;
  /** Codex has the turn's message. */
  hasMessage: boolean;
}

/** Prepares the thread, and resolves with the params of the request that starts the second try. */
export async function prepareRetry(
  { request }: Connection,
  { threadId, kind, turnId, params, hasMessage }: FirstTry,
  signal: AbortSignal,
): Promise<object> {
  if (kind !== "message") return params;
  const content = [{ type: "input_text", text: CARRY_ON }];
  const items = [{ type: "message", role: "developer", content }];
  await request("thread/inject_items", { threadId, items }, { signal });
  const withoutMessage = hasMessage && { input: [], clientUserMessageId: undefined };
  return { ...params, ...withoutMessage, rootTurnId: turnId };
}
