// A page of whole turns can pass the size of one frame, as when they hold large images, and that
// closes the connection. So turns are always listed without their items, which are then read here.
import type { Turn as StoredTurn } from "@codex-harness/protocol";
import { LIMITS } from "../budgets.ts";
import { paginate } from "../rpc/paging.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import { CodexError } from "../errors.ts";

/** No item is larger than the message that gave it to Codex. */
const ITEMS_PER_PAGE = Math.floor(LIMITS.frameLength / LIMITS.sentBytes);

/** Gives a function that adds all its items to a turn from `thread/turns/list`. */
export function itemReader(
  { request }: { request: Request },
  threadId: string,
  options: RequestOptions = {},
): (turn: StoredTurn) => Promise<StoredTurn> {
  /** Codex lists the items of a thread in its older format only inside whole turns. */
  let wholeTurns: AsyncIterator<StoredTurn> | undefined;
  const readSoFar = new Map<string, StoredTurn>();

  return async (turn) => {
    if (!wholeTurns) {
      try {
        const params = {
          threadId,
          turnId: turn.id,
          limit: ITEMS_PER_PAGE,
          sortDirection: "asc",
        } as const;
        const rows = await Array.fromAsync(paginate(request, "thread/items/list", params, options));
        return { ...turn, itemsView: "full", items: rows.map(({ item }) => item) };
      } catch (error) {
        if (!(error instanceof CodexError && error.kind === "unsupported")) throw error;
      }
    }
    const params = { threadId, limit: ITEMS_PER_PAGE, itemsView: "full" } as const;
    wholeTurns ??= paginate(request, "thread/turns/list", params, options)[Symbol.asyncIterator]();
    // They come newest first, and are read no further back than the caller goes.
    while (!readSoFar.has(turn.id)) {
      const { done, value } = await wholeTurns.next();
      if (done) break;
      readSoFar.set(value.id, value);
    }
    return readSoFar.get(turn.id) ?? turn;
  };
}
