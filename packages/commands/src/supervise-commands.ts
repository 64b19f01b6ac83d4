// Commands about other Codex clients' threads.
import { CodexError, type Failure, toFailure } from "@codex-harness/client";
import type { BranchReport } from "@codex-harness/harness";
import type {
  Conversation,
  ConversationQuery,
  HostPage,
  ThreadQuery,
  ThreadSummary,
} from "@codex-harness/supervision";
import { clip, type Context, localTime, type Report, table } from "./command.ts";

/** A thread, or a machine's last row, which says where its next page starts or why it could not be listed. */
export type ListRow = { host: string } & (
  | ThreadSummary
  | { nextCursor: string }
  | { error: Failure }
);

const LOCAL = "local";
const UNKNOWN_STATUS =
  'A status of "unknown" means that another Codex process may be running the thread.';

/** Up to `limit` threads from each machine, however many pages that takes. Rejects only if all fail. */
export async function list(
  context: Context,
  { host: only, ...query }: ThreadQuery & { host?: string | undefined },
): Promise<Report<ListRow[]>> {
  const known = [LOCAL, ...context.harness.supervision.remotes];
  const chosen = only ?? (query.cursor === undefined ? undefined : LOCAL);
  if (chosen !== undefined && !known.includes(chosen))
    throw new CodexError("invalid", `There is no host "${chosen}". Use ${known.join(", ")}.`);
  const pages = await Promise.all(
    (chosen ? [chosen] : known).map(async (host) => ({
      host,
      ...(await listHost(context, host, query)),
    })),
  );
  const failure = ({ host, error }: (typeof pages)[number]): string =>
    `Could not list ${host}: ${error?.message}`;
  if (pages.every(({ error, threads }) => error && threads.length === 0))
    throw new CodexError(pages[0]?.error?.kind ?? "connection", pages.map(failure).join(" "));

  const threads = pages.flatMap(({ host, threads: own }) => own.map((each) => ({ host, ...each })));
  const showsHost = pages.length > 1;
  const rows = threads.map((thread) => [
    ...(showsHost ? [thread.host] : []),
    thread.id,
    localTime(thread.updatedAt),
    thread.status,
    thread.source,
    thread.cwd,
    clip(thread.title, 60),
  ]);
  const header = [
    ...(showsHost ? ["HOST"] : []),
    "ID",
    "CHANGED",
    "STATUS",
    "SOURCE",
    "FOLDER",
    "TITLE",
  ];
  const ends = pages.flatMap(({ host, nextCursor, error }): ListRow[] =>
    error ? [{ host, error }] : nextCursor ? [{ host, nextCursor }] : [],
  );
  const notes = pages.flatMap((page) => {
    if (page.error) return clip(failure(page), 500);
    const hostFlag = page.host === LOCAL ? "" : `--host ${shellQuote(page.host)} `;
    return page.nextCursor
      ? `For more, add: ${hostFlag}--cursor ${shellQuote(page.nextCursor)}`
      : [];
  });
  if (threads.some(({ status }) => status === "unknown")) notes.unshift(UNKNOWN_STATUS);
  return {
    data: [...threads, ...ends],
    text: paragraphs(
      table(rows.length > 0 ? [header, ...rows] : [], "No threads."),
      notes.join("\n"),
    ),
  };
}

async function listHost(
  { harness: { supervision }, host, request: { signal } }: Context,
  name: string,
  { limit, ...query }: ThreadQuery,
): Promise<HostPage> {
  const threads: ThreadSummary[] = [];
  let page: HostPage | undefined;
  do {
    const next = {
      ...query,
      limit: limit && limit - threads.length,
      cursor: page?.nextCursor ?? query.cursor,
    };
    page = await (name === LOCAL
      ? supervision.list(next, { ...host, signal }).catch((error: unknown) => {
          signal?.throwIfAborted();
          return { threads: [], error: toFailure(error) };
        })
      : supervision.listRemote(name, next, signal));
    threads.push(...page.threads);
  } while (page.nextCursor && page.threads.length > 0 && threads.length < (limit ?? 0));
  return { ...page, threads };
}

export async function show(
  { harness, host, request: { signal } }: Context,
  threadId: string,
  query: ConversationQuery,
): Promise<Report<Conversation>> {
  const data = await harness.supervision.read(threadId, query, { ...host, signal });
  const { thread, messages, unfinishedTurnIds, nextCursor } = data;
  // Indented, so that no line of a message can pass for a speaker's name.
  const transcript = messages.map(({ role, text, turnId }) => {
    const remark = unfinishedTurnIds.includes(turnId) ? " (the turn is running, or crashed)" : "";
    return `${role}${remark}:\n${text.trimEnd().replace(/^/gm, "  ")}`;
  });
  const more = nextCursor ? `For earlier turns, add: --cursor ${shellQuote(nextCursor)}` : "";
  return { data, text: paragraphs(describe(thread), more, ...transcript) };
}

export function describe(thread: ThreadSummary): string {
  return table(
    [
      ["thread", thread.id],
      ["title", thread.title],
      ["status", thread.status],
      ["source", thread.client ? `${thread.source} (${thread.client})` : thread.source],
      ["folder", thread.cwd],
      ["model", [thread.modelProvider, thread.model].filter(Boolean).join("/")],
      ["changed", localTime(thread.updatedAt)],
    ],
    "",
  );
}

export async function branch(
  { harness, host, request: { session, signal } }: Context,
  threadId: string,
): Promise<Report<BranchReport>> {
  const { transcript } = host;
  if (!transcript) throw new CodexError("invalid", "A branch needs a host with a transcript.");
  const data = await harness.supervision.branch(
    { threadId, session, transcript: () => transcript },
    { ...host, signal },
  );
  const { copied, sourceThreadId } = data;
  const lines = [
    `The session "${session}" is ${copied ? "now" : "already"} a branch of thread ${sourceThreadId}.`,
    copied && `It starts from ${copied.messages} message(s), without reasoning or tool output.`,
    copied?.truncated &&
      "The source is longer than a branch takes, so its oldest messages, or the middle of very long ones, were left out.",
    copied?.unfinishedTurns &&
      "The source's last turn is still running, or crashed, and was left out.",
  ];
  return { data, text: lines.filter(Boolean).join("\n") };
}

export async function release({
  harness,
  host,
  request: { session, signal },
}: Context): Promise<Report> {
  const { sourceThreadId, threadId } = (await harness.supervision.branchOf(session)) ?? {};
  await harness.supervision.release(session, { ...host, signal });
  const kept = threadId ? ` Its thread ${threadId} stays in Codex.` : "";
  return {
    data: { session, sourceThreadId, threadId },
    text: `The session "${session}" is no longer a branch, and starts afresh.${kept}`,
  };
}

export async function archive(
  { harness, host, request: { signal } }: Context,
  threadId: string,
  confirmed: boolean,
): Promise<Report<{ threadId: string; descendants: string[] }>> {
  const call = { ...host, signal, confirmed };
  const [id = threadId, ...descendants] = await harness.supervision.archive(threadId, call);
  const also = descendants.length > 0 ? `, and ${descendants.length} descendant(s)` : "";
  return {
    data: { threadId: id, descendants },
    text: `Archived thread ${id}${also}. To restore it: codex unarchive ${id}`,
  };
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}

/** As one word of a shell command, to be copied. */
function shellQuote(text: string): string {
  return /^[\w.:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
