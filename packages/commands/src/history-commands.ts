// Commands that read the SQLite mirror. They start no Codex.
import { CodexError } from "@codex-harness/client";
import type { Harness } from "@codex-harness/harness";
import {
  recentRecords,
  type SearchHit,
  termsOf,
  type TranscriptRecord,
  type Transcripts,
} from "@codex-harness/transcript-mirror";
import { clip, type Report, localTime, table } from "./command.ts";

export async function sessions(
  harness: Harness,
  transcripts: Transcripts,
): Promise<Report<{ session: string }[]>> {
  const bindings = new Map((await harness.bindings()).map((binding) => [binding.session, binding]));
  const active = new Map(
    transcripts.sessions().map(({ name, lastActiveAt }) => [name, lastActiveAt]),
  );
  const data = [...new Set([...active.keys(), ...bindings.keys()])].map((session) => ({
    ...bindings.get(session),
    session,
    lastActiveAt: active.get(session),
  }));
  return {
    data,
    text: table(
      data.map((row) => [
        row.session,
        localTime(row.lastActiveAt),
        row.threadId ?? "no thread",
        row.cwd,
      ]),
      "No sessions.",
    ),
  };
}

export async function history(
  transcripts: Transcripts,
  session: string,
  limit: number = Infinity,
): Promise<Report<TranscriptRecord[]>> {
  const records = await recentRecords(transcripts.session(session), limit);
  const data = records.map(({ encryptedSummary: _, ...record }) => record);
  if (data.length === 0 && !transcripts.sessions().some(({ name }) => name === session)) {
    throw new CodexError(
      "not-found",
      `The session "${session}" has no history. The sessions command lists those that do.`,
    );
  }
  return { data, text: data.map(describe).join("\n\n") || "Nothing has been said yet." };
}

export function search(
  transcripts: Transcripts,
  query: string,
  options: Parameters<Transcripts["search"]>[1],
): Report<SearchHit[]> {
  if (!query.trim()) throw new CodexError("invalid", "Give some words to search for.");
  const data = transcripts.search(query, options);
  const rows = data.map((hit) => [
    hit.session,
    localTime(hit.time),
    hit.role,
    excerpt(hit.tool ? describe(hit) : hit.text, termsOf(query)),
  ]);
  return { data, text: table(rows, "Nothing found.") };
}

// Indented, so that no line of a message can pass for a speaker's name.
function describe({ role, text, tool, attachments }: TranscriptRecord): string {
  const heading = tool
    ? `${tool.name} ${clip(JSON.stringify(tool.input), 200)} (${tool.status})`
    : role + (attachments ? ` (with ${attachments} attached)` : "");
  return `${heading}:\n${text.trimEnd().replace(/^/gm, "  ")}`.trimEnd();
}

function excerpt(text: string, [term = ""]: string[]): string {
  const start = Math.max(0, text.toLowerCase().indexOf(term.toLowerCase()) - 30);
  return clip((start > 0 ? "…" : "") + text.slice(start, start + 400), 100);
}
