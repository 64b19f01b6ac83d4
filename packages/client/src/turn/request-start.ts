import { abortable, within } from "../async.ts";
import type { Connection } from "../connection/connection.ts";
import { timedOut } from "../rpc/requests.ts";
import type { TurnKind } from "./state.ts";
import { stopLateTurn } from "../connection/stop-work.ts";

const METHODS = {
  message: "turn/start",
  review: "review/start",
  compaction: "thread/compact/start",
} as const;

/** Asks Codex to start a turn, and resolves with its id, which a compaction does not have yet. */
export async function requestStart(
  connection: Connection,
  threadId: string,
  kind: TurnKind,
  params: object,
  deadline: AbortSignal,
): Promise<string> {
  const { request, requestTimeoutMs } = connection;
  const method = METHODS[kind];
  // Never abandoned: Codex would run the turn anyway, and only the reply says that there is one to end.
  const starting = request(method as "turn/start", params as never, { timeoutMs: Infinity });
  try {
    const reply = await within(abortable(starting, deadline), requestTimeoutMs, () =>
      timedOut(method, requestTimeoutMs),
    );
    return kind === "compaction" ? "" : reply.turn.id;
  } catch (error) {
    starting
      .then((late) =>
        stopLateTurn(connection, threadId, kind === "message" ? late.turn.id : undefined),
      )
      .catch(() => {});
    throw error;
  }
}
