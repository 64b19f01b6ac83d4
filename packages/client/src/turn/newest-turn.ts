import type { Turn as StoredTurn } from "@codex-harness/protocol";
import type { Request } from "../connection/requests.ts";

export async function newestTurn(
  request: Request,
  threadId: string,
  { signal, ...view }: { signal?: AbortSignal; itemsView?: "full" } = {},
): Promise<StoredTurn | undefined> {
  return (await request("thread/turns/list", { threadId, limit: 1, ...view }, { signal })).data[0];
}
