import type { Turn as StoredTurn } from "@codex-harness/protocol";
import type { Request, RequestOptions } from "../rpc/requests.ts";
import type { RolloutSource } from "../history/rollout-file.ts";
import { itemReader } from "../history/turns.ts";
import { withUnlistedMessage } from "./unlisted-message.ts";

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
  codex: RolloutSource,
  threadId: string,
  limit: number,
  options?: RequestOptions,
): AsyncGenerator<StoredTurn> {
  const withItems = itemReader(codex, threadId, options);
  const params = { threadId, limit, itemsView: "notLoaded" } as const;
  const [newest, ...older] = (await codex.request("thread/turns/list", params, options)).data;
  if (newest) yield withUnlistedMessage(codex, threadId, await withItems(newest));
  for (const turn of older) yield withItems(turn);
}
