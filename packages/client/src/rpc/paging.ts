import type { ParamsOf, RequestMethod, ResultOf } from "@codex-harness/protocol";
import { CodexError } from "../errors.ts";
import type { Request, RequestOptions } from "./requests.ts";

/** The methods that answer with `data` and a `nextCursor`. */
export type PagedMethod = {
  [M in RequestMethod]: "nextCursor" | "data" extends keyof ResultOf<M>
    ? ResultOf<M> extends { data: unknown[] }
      ? M
      : never
    : never;
}[RequestMethod];

export type RowOf<M extends PagedMethod> = ResultOf<M>["data"][number];

export async function* paginate<M extends PagedMethod>(
  request: Request,
  method: M,
  params: ParamsOf<M>,
  options?: RequestOptions,
): AsyncGenerator<RowOf<M>, void> {
  const seen = new Set<string>();
  let page: { cursor?: string } = {};
  while (true) {
    // Every paged method pages alike, so one stands for all.
    const { data, nextCursor } = await request(
      method as "model/list",
      { ...(params as object), ...page },
      options,
    );
    yield* data as RowOf<M>[];
    if (!nextCursor) return;
    if (seen.has(nextCursor))
      throw new CodexError(
        "internal",
        `${method} repeated a page cursor, so its list would never end.`,
      );
    seen.add(nextCursor);
    page = { cursor: nextCursor };
  }
}
