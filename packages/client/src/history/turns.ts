// Codex's stored turns.
//
// A page of whole turns can pass the size of one frame, as when they hold large images, and that
// closes the connection. So turns are always listed without their items, which are then read here.
import type { ThreadItem, Turn as StoredTurn } from "@codex-harness/protocol";
import { LIMITS } from "../budgets.ts";
import { paginate } from "../rpc/paging.ts";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import { CodexError } from "../errors.ts";
import { UNLISTED } from "../turn/steers.ts";
import { type HistorySource, rolloutTail } from "./rollout-file.ts";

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
        return withItems(
          turn,
          rows.map(({ item }) => item),
        );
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
    const whole = readSoFar.get(turn.id);
    return whole ? withItems(whole, whole.items) : turn;
  };
}

/** Every reader takes an item for an object, and one that is not must not cost the rest of the turn. */
function withItems(turn: StoredTurn, items: ThreadItem[] = []): StoredTurn {
  return { ...turn, itemsView: "full", items: items.filter((item) => item?.type) };
}

/** The thread's newest turn, without its items. */
export async function newestTurn(
  request: Request,
  threadId: string,
  options?: RequestOptions,
): Promise<StoredTurn | undefined> {
  const params = { threadId, limit: 1, itemsView: "notLoaded" } as const;
  return (await request("thread/turns/list", params, options)).data[0];
}

/** The thread's newest turns, newest first. A turn's items are read when it is reached. */
export async function* newestWholeTurns(
  codex: HistorySource,
  threadId: string,
  limit: number,
  options?: RequestOptions,
): AsyncGenerator<StoredTurn> {
  const readItems = itemReader(codex, threadId, options);
  const params = { threadId, limit, itemsView: "notLoaded" } as const;
  const [newest, ...older] = (await codex.request("thread/turns/list", params, options)).data;
  if (newest) yield withUnlistedMessage(codex, threadId, await readItems(newest));
  for (const turn of older) yield readItems(turn);
}

/**
 * The turn, with its unlisted message as the last item if it has one. Codex gives a message to the
 * model just before it lists it, so after an interrupt or a crash in between only the file has it.
 */
export async function withUnlistedMessage(
  codex: HistorySource,
  threadId: string,
  turn: StoredTurn,
): Promise<StoredTurn> {
  if (turn.status !== "interrupted") return turn;
  try {
    const last = (await rolloutTail(codex, threadId)).findLast(
      (line) => (isGiven(line) || isListed(line)) && line.includes(`"turn_id":"${turn.id}"`),
    );
    if (!last || isListed(last)) return turn;
    const { id, content } = JSON.parse(last).payload;
    const isSteer = turn.items.some(({ type }) => type === "userMessage");
    const message: ThreadItem = {
      type: "userMessage",
      id,
      clientId: isSteer ? UNLISTED.steer : UNLISTED.prompt,
      content: content.map(({ text = "", image_url: url }: Record<string, string>) =>
        url
          ? { type: "image", url }
          : { type: "text", text: codex.mask?.(text) ?? text, text_elements: [] },
      ),
    };
    return { ...turn, items: [...turn.items, message] };
  } catch {
    return turn;
  }
}

function isGiven(line: string): boolean {
  return (
    line.slice(0, 200).includes('"role":"user"') && line.includes('"provenance":{"type":"user"}')
  );
}

function isListed(line: string): boolean {
  return line.slice(0, 320).includes('"type":"UserMessage"');
}
