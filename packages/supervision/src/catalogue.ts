import { type Codex, CodexError } from "@codex-harness/client";
import type { Thread, ThreadListParams } from "@codex-harness/protocol";
import { type Source, SOURCES } from "./sources.ts";
import { type ReadOptions, summaryOf, type ThreadSummary } from "./summary.ts";

export interface ThreadQuery {
  /** Text in the thread's name, first message or id, in any case. */
  search?: string | undefined;
  /** By default all but `subAgent`. */
  sources?: readonly Source[] | undefined;
  /** The folder that the thread works in, as an absolute path. */
  cwd?: string | undefined;
  /** Only threads changed at this time or later, in milliseconds since the epoch. */
  since?: number | undefined;
  /** By default 25. More than 100 gives 100. */
  limit?: number | undefined;
  /** An earlier page's `nextCursor`. The rest of the query must be the same. */
  cursor?: string | undefined;
}

interface ListOptions extends ReadOptions {
  /** More texts by which `search` finds a thread. */
  labelsOf?: ((thread: Pick<ThreadSummary, "id" | "cwd">) => string[]) | undefined;
}

export interface ThreadPage {
  threads: ThreadSummary[];
  /** Set if there may be more. */
  nextCursor?: string | undefined;
}

/** Codex's own bound on a page. */
export const LARGEST_PAGE = 100;
const DEFAULT_PAGE = 25;
/** A search that has read this many pages stops, and its cursor goes on from there. */
const MOST_PAGES_SEARCHED = 100;
const TOP_LEVEL: Source[] = SOURCES.filter((source) => source !== "subAgent");

/** One page of the threads that are not archived, the most recently changed first. */
export async function listThreads(
  codex: Codex,
  query: ThreadQuery = {},
  options: ListOptions = {},
): Promise<ThreadPage> {
  const { sources = TOP_LEVEL, cwd, since = 0 } = query;
  const { usersWords = String, labelsOf = () => [] } = options;
  const limit = pageSize(query.limit, DEFAULT_PAGE);
  // Codex's own search is case-sensitive, so ours reads pages until it has enough.
  const search = query.search?.trim().toLowerCase();
  const isRecent = ({ updatedAt }: Thread): boolean => (updatedAt + 1) * 1000 > since;
  const matches = (thread: Thread): boolean =>
    isRecent(thread) &&
    (!search ||
      [thread.name, usersWords(thread.preview), thread.id, ...labelsOf(thread)].some((text) =>
        text?.toLowerCase().includes(search),
      ));
  const params: ThreadListParams = {
    cwd,
    sortKey: "updated_at",
    sourceKinds: [...sources],
    // Left out, it would mean the configured provider alone.
    modelProviders: [],
  };

  // For each page Codex looks over all its files and repairs its index, which a long search cannot
  // afford. It gets that once, and then reads the index alone, whose cursors differ a little.
  const useStateDbOnly = Boolean(search);
  if (search && !query.cursor)
    await codex.request("thread/list", { ...params, limit: LARGEST_PAGE }, options);

  const found: Thread[] = [];
  let { cursor } = query;
  for (let pages = 0; pages < MOST_PAGES_SEARCHED; pages++) {
    const read = (
      size: number,
    ): Promise<{ data: Thread[]; nextCursor?: string | null | undefined }> =>
      codex.request("thread/list", { ...params, cursor, limit: size, useStateDbOnly }, options);
    let page = await read(search ? LARGEST_PAGE : limit);
    const surplus = page.data.filter(matches)[limit - found.length];
    // Only Codex can make a cursor for the middle of a page.
    if (surplus) page = await read(page.data.indexOf(surplus));
    found.push(...page.data.filter(matches));
    cursor = (page.data.every(isRecent) && page.nextCursor) || undefined;
    if (!cursor || !search || found.length >= limit) break;
  }
  return { threads: found.map((thread) => summaryOf(thread, options)), nextCursor: cursor };
}

export function pageSize(limit: number | undefined, byDefault: number): number {
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
    throw new CodexError("invalid", `The limit must be a whole number from 1 up, not ${limit}.`);
  return Math.min(limit ?? byDefault, LARGEST_PAGE);
}
