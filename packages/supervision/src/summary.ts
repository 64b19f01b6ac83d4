import { type Codex, CodexError, type RequestOptions } from "@codex-harness/client";
import type { Thread } from "@codex-harness/protocol";
import { type Source, SOURCES } from "./sources.ts";

/** A server knows only what it runs itself. Of any other thread the status is `unknown`, never `idle`. */
type Status = "unknown" | "idle" | "active" | "error";

export interface ThreadSummary {
  id: string;
  /** Its name, or else the first line of its first message. */
  title: string;
  status: Status;
  source: Source;
  /** The name that the program which started it gave itself. */
  client?: string | undefined;
  cwd: string;
  gitBranch?: string | undefined;
  model?: string | undefined;
  modelProvider: string;
  /** Milliseconds since the epoch. */
  createdAt: number;
  updatedAt: number;
}

export interface ReadOptions extends RequestOptions {
  /** Gives the user's own words, for a client that adds text of its own to their messages. */
  usersWords?: ((text: string) => string) | undefined;
}

const TITLE_LENGTH = 120;
const STATUSES: Record<string, Status> = { idle: "idle", active: "active", systemError: "error" };

export function summaryOf(thread: Thread, { usersWords = String }: ReadOptions): ThreadSummary {
  const start = (thread.name || usersWords(thread.preview)).trimStart().slice(0, TITLE_LENGTH);
  return {
    id: thread.id,
    title: start.replace(/[\r\n].*/s, "").toWellFormed(),
    status: STATUSES[thread.status.type] ?? "unknown",
    source: sourceOf(thread),
    client: thread.originator ?? undefined,
    cwd: thread.cwd,
    gitBranch: thread.gitInfo?.branch ?? undefined,
    model: thread.model ?? undefined,
    modelProvider: thread.modelProvider,
    createdAt: thread.createdAt * 1000,
    updatedAt: thread.updatedAt * 1000,
  };
}

export function sourceOf({ source }: Thread): Source {
  if (typeof source === "object") return "subAgent" in source ? "subAgent" : "unknown";
  return SOURCES.includes(source) ? source : "unknown";
}

/** The thread as it is now, without its turns. Reading neither loads nor locks it. */
export async function readThread(
  codex: Codex,
  threadId: string,
  options: RequestOptions,
): Promise<Thread> {
  try {
    return (await codex.request("thread/read", { threadId }, options)).thread;
  } catch (error) {
    if (!(error instanceof CodexError && error.kind === "not-found")) throw error;
    throw new CodexError("not-found", `Codex has no thread "${threadId}" in ${codex.codexHome}.`, {
      cause: error,
    });
  }
}

/** Codex's record has no field for this. It shows only in where the thread's file is. */
export function isArchived({ path }: Thread): boolean {
  return /[\\/]archived_sessions[\\/][^\\/]+$/.test(path ?? "");
}
