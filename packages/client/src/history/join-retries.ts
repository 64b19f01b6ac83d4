// A request that met with silence is sent again in a second turn of Codex's, which has no message.
import type { Turn as StoredTurn } from "@codex-harness/protocol";

/**
 * Takes whole stored turns, newest first, and joins each such retry to the turn that it continues.
 * The joined turn has the first one's id, as its events and its result had, and the last one's end.
 */
export async function* joinRetries(
  turns: AsyncIterable<StoredTurn> | Iterable<StoredTurn>,
): AsyncGenerator<StoredTurn> {
  let retry: StoredTurn | undefined;
  for await (let turn of turns) {
    if (retry && continues(retry, turn)) {
      const { status, error, completedAt } = retry;
      turn = { ...turn, status, error, completedAt, items: [...turn.items, ...retry.items] };
    } else if (retry) yield retry;
    retry = mayBeRetry(turn) ? turn : undefined;
    if (!retry) yield turn;
  }
  if (retry) yield retry;
}

function mayBeRetry({ id, rootTurnId, items }: StoredTurn): boolean {
  if (rootTurnId) return rootTurnId !== id;
  // Codex 0.154 stores no root. There, only a retry begins with the model's own work.
  const first = items.find(({ type }) => type !== "contextCompaction");
  return first !== undefined && first.type !== "userMessage" && first.type !== "enteredReviewMode";
}

function continues({ rootTurnId }: StoredTurn, earlier: StoredTurn): boolean {
  // A review is stored as two turns with one root, too.
  const isReview = earlier.items.some(({ type }) => type === "enteredReviewMode");
  const sameRoot = !rootTurnId || rootTurnId === (earlier.rootTurnId ?? earlier.id);
  return sameRoot && !isReview && earlier.status === "interrupted";
}
