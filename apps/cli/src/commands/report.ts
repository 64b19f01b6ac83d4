// The shared commands: each gives a report, which is printed as text or as JSON.
import { CodexError } from "@codex-harness/client";
import { abortable } from "@codex-harness/client/internal";
import {
  type Command,
  type CommandName,
  history,
  type Report,
  runCommand,
  search,
  sessions,
  trace,
} from "@codex-harness/commands";
import { presentReport } from "../present.ts";
import { reporter } from "../progress.ts";
import type { SessionOptions } from "../session-options.ts";
import { type Flags, newSessionName, type SetUp, setUp } from "../set-up.ts";
import { stopOnSignals } from "../signals.ts";
import { reserveStdout } from "../stdout.ts";

interface ReportFlags extends Flags {
  limit?: number;
  yes?: boolean;
}

export function shared(
  { name, reach }: Command,
  argument: string | undefined,
  flags: ReportFlags,
): Promise<number> {
  const session = flags.session ?? (name === "review" ? newSessionName(name) : undefined);
  const work = async (parts: SetUp, signal: AbortSignal): Promise<Report> => {
    const { host, request, cwd } = await parts.forSession(
      reach === "server" ? "" : (session ?? (await defaultSession(parts, reach))),
    );
    request.onEvent = reporter(cwd, process.stderr.isTTY);
    if (flags.yes) host.approve = () => "allow-once";
    if (name === "diagnostics" && !host.approve)
      throw new CodexError(
        "invalid",
        "This sends the conversation to OpenAI. With no terminal to ask on, add --yes.",
      );
    const outcome = await runCommand(
      name as CommandName,
      { harness: parts.harness, host, request: { ...request, signal }, channel: "cli" },
      argument,
    );
    if (name !== "binding") return outcome;
    return withOptions(outcome, await parts.rememberedBy(request.session));
  };
  return report(flags, work, reach === "acts" ? session : undefined);
}

function withOptions({ data, text }: Report, options: SessionOptions): Report {
  const flags = Object.entries(options).flatMap(([flag, values]) =>
    [values].flat().map((value) => `--${flag} ${value}`),
  );
  if (flags.length === 0) return { data, text };
  return { data: { ...(data as object), options }, text: [text, ...flags].join("\n") };
}

export function showTrace(
  count: string | undefined,
  flags: ReportFlags & { html?: string },
): Promise<number> {
  return report(flags, async (parts) => {
    const session = flags.session ?? (await defaultSession(parts, "session"));
    const traced = await trace(
      { harness: parts.harness, ...(await parts.forSession(session)) },
      count,
    );
    if (flags.html === undefined) return traced;
    const { writeTimeline } = await import("../timeline/page.ts");
    const address = await writeTimeline(flags.html, session, traced.data);
    return { data: traced.data, text: `${traced.text}\n\nTimeline: ${address}` };
  });
}

export function listSessions(flags: ReportFlags): Promise<number> {
  return report(flags, async ({ harness, transcripts }) => sessions(harness, transcripts));
}

export function showHistory(flags: ReportFlags): Promise<number> {
  return report(flags, async (parts) =>
    history(
      parts.transcripts,
      flags.session ?? (await defaultSession(parts, "session")),
      flags.limit,
    ),
  );
}

export function searchHistory(words: string[], flags: ReportFlags): Promise<number> {
  // The shell took the quotes from an argument that has spaces.
  const query = words
    .map((word) => (/^[^"“”]*\s[^"“”]*$/.test(word) ? `"${word}"` : word))
    .join(" ");
  return report(flags, async ({ transcripts }) => search(transcripts, query, flags));
}

/** Reading may guess at the latest session. Changing one may not. */
async function defaultSession(
  { harness, transcripts }: SetUp,
  reach: Command["reach"],
): Promise<string> {
  const latest = reach === "session" ? (await sessions(harness, transcripts)).data[0] : undefined;
  if (latest) return latest.session;
  throw new CodexError(
    "invalid",
    reach === "session"
      ? "There is no session yet. Start one with run or chat, or name one with --session."
      : "Name a session with --session. The sessions command lists them.",
  );
}

/** `actsOn` names the session that the command changes, whose remembered files then apply. */
export async function report(
  flags: ReportFlags,
  work: (parts: SetUp, signal: AbortSignal) => Promise<Report>,
  actsOn?: string,
): Promise<number> {
  reserveStdout();
  const stop = new AbortController();
  stopOnSignals(() => stop.abort());
  await using resources = new AsyncDisposableStack();
  return await presentReport(
    async () => work(await abortable(setUp(flags, resources, actsOn), stop.signal), stop.signal),
    stop.signal,
    // A list is one row a line.
    flags.json ? (outcome) => ("data" in outcome ? [outcome.data].flat() : [outcome]) : undefined,
  );
}
