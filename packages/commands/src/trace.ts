import { CodexError } from "@codex-harness/client";
import { usersWords } from "@codex-harness/harness";
import type { Span, TracedTurn } from "@codex-harness/trajectory";
import { clip, type Context, localTime, type Report, table } from "./command.ts";

/** What each share of a turn's time is called. */
export const ACTIVITY_NAMES: Record<keyof TracedTurn["time"], string> = {
  model: "model",
  tool: "tools",
  hook: "hooks",
  approval: "approvals",
  retry: "retries",
  compaction: "compaction",
  subAgent: "sub-agents",
  other: "other",
};

const TURNS_SHOWN = 10;
const SPANS_SHOWN = 8;
const BAR_WIDTH = 12;

/** Where the time of a session's turns went. The data has every recorded turn, unless `count` is given. */
export async function trace(
  { harness, request: { session } }: Context,
  count?: string,
): Promise<Report<TracedTurn[]>> {
  if (count !== undefined && !/^\s*[1-9]\d*\s*$/.test(count))
    throw new CodexError("invalid", "Give the number of turns as a whole number from 1.");
  const all = await harness.trace(session);
  if (!all)
    throw new CodexError(
      "unsupported",
      "This host keeps no trajectories, so there is nothing to trace.",
    );
  if (all.length === 0)
    throw new CodexError(
      "not-found",
      `The session "${session}" has no recorded turn. Run a turn in it first.`,
    );
  const data = all
    .slice(-Number(count ?? all.length))
    .map((turn) => ({ ...turn, prompt: usersWords(turn.prompt) }));
  const shown = data.slice(-Number(count ?? TURNS_SHOWN));
  const first = all.length - shown.length + 1;
  const blocks = shown.map((turn, index) => summarise(turn, `${first + index} of ${all.length}`));
  return { data, text: blocks.join("\n\n") };
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** As in `context 12%`. Nothing until Codex has said how large the window is. */
export function contextFill({ contextTokens, contextWindow }: TracedTurn["usage"]): string {
  return contextWindow ? `context ${Math.ceil((100 * contextTokens) / contextWindow)}%` : "";
}

function summarise(turn: TracedTurn, number: string): string {
  const { status, start, end, usage, kind, prompt, reply, error } = turn;
  const facts = [duration(end - start), `${usage.totalTokens.toLocaleString("en")} tokens`];
  const body = [
    [...facts, contextFill(usage), turn.model].filter(Boolean).join(", "),
    kind === "message" ? `> ${clip(prompt, 200)}` : `(${kind})`,
    timeShares(turn),
    notableSpans(turn.spans),
    reply && `< ${clip(reply, 400)}`,
    error && `! ${clip(error, 400)}`,
  ];
  const indented = body.filter(Boolean).join("\n").replace(/^/gm, "  ");
  return `Turn ${number}, ${localTime(start)}: ${status}\n${indented}`;
}

function timeShares({ time, start, end }: TracedTurn): string {
  const rows = Object.entries(ACTIVITY_NAMES).flatMap(([key, name]) => {
    const ms = time[key as keyof typeof time];
    const share = ms / (end - start);
    if (!ms) return [];
    const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    return [[name, bar, `${Math.round(share * 100)}%`, duration(ms)]];
  });
  return table(rows, "");
}

/** The longest calls and waits, in the order that they happened. */
function notableSpans(spans: Span[]): string {
  const notable = spans.filter(
    ({ kind, problem }) => !["model", "message"].includes(kind) && (kind !== "hook" || problem),
  );
  const rows = notable
    .toSorted((a, b) => b.end - b.start - (a.end - a.start))
    .slice(0, SPANS_SHOWN)
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, label, problem }) => [
      duration(end - start),
      clip(label, 52) + (problem ? ` (${problem})` : ""),
    ]);
  const rest = notable.length - rows.length;
  return table(rows, "") + (rest > 0 ? `\nand ${rest} shorter` : "");
}
