import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { CodexError } from "@codex-harness/client";
import { type Context, type Report, supervise } from "@codex-harness/commands";
import type { Flags } from "../set-up.ts";
import { note } from "../terminal.ts";
import { report } from "./report.ts";

type Query = Parameters<typeof supervise.list>[1];
type Paging = Pick<Query, "limit" | "cursor">;

export function list(
  search: string,
  flags: Flags & Query & { source?: Query["sources"] },
): Promise<number> {
  const { source: sources, since, host, limit, cursor } = flags;
  const cwd = flags.cwd && folderOf(flags.cwd);
  return inContext(flags, (context) =>
    supervise.list(context, { search, sources, cwd, since, host, limit, cursor }),
  );
}

export function show(threadId: string, flags: Flags & Paging): Promise<number> {
  return inContext(flags, (context) => supervise.show(context, threadId, flags));
}

export function branch(threadId: string, flags: Flags): Promise<number> {
  return inContext(flags, async (context) => {
    const { data, text } = await supervise.branch(context, threadId);
    return { data, text: `${text}\nTo go on, give its name to run or chat with --session.` };
  });
}

export function release(flags: Flags): Promise<number> {
  return inContext(flags, supervise.release);
}

export function archive(threadId: string, flags: Flags & { yes?: boolean }): Promise<number> {
  return inContext(flags, async (context) =>
    supervise.archive(context, threadId, flags.yes ?? (await askToArchive(context, threadId))),
  );
}

async function askToArchive(
  { harness, host, request: { signal = new AbortController().signal } }: Context,
  threadId: string,
): Promise<boolean> {
  if (!host.ask) {
    throw new CodexError(
      "invalid",
      "Archiving needs your word that no other Codex client is using the thread. With no terminal to ask on, add --yes.",
    );
  }
  const { thread } = await harness.supervision.read(threadId, { limit: 1 }, { ...host, signal });
  note(supervise.describe(thread));
  const question = "Archive it? Type yes only if no other Codex client is using it.";
  const asked = {
    id: "sure",
    header: "Archive",
    question,
    options: [],
    isOther: true,
    isSecret: false,
  };
  const answers = await host.ask([asked], signal);
  return /^y(es)?$/i.test(answers?.sure?.[0] ?? "");
}

function inContext(flags: Flags, work: (context: Context) => Promise<Report>): Promise<number> {
  return report(
    flags,
    async ({ harness, forSession }, signal) => {
      const { host, request } = await forSession(flags.session ?? "");
      return work({ harness, host, request: { ...request, signal } });
    },
    flags.session,
  );
}

/** Codex records a folder without its links. One that is gone, or on another machine, is taken as typed. */
function folderOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}
