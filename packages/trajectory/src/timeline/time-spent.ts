import { ACTIVITIES, type Span, type TracedTurn } from "./types.ts";

/** Gives each moment from `start` to `end` to one activity. */
export function timeSpent(spans: Span[], start: number, end: number): TracedTurn["time"] {
  const names = [...ACTIVITIES, "other"] as const;
  const time = Object.fromEntries(names.map((name) => [name, 0])) as TracedTurn["time"];
  const edges = spans
    .flatMap((span) => [
      { at: span.start, kind: span.kind, change: 1 },
      { at: span.end, kind: span.kind, change: -1 },
    ])
    .toSorted((a, b) => a.at - b.at);
  const open = new Map<string, number>();
  let last = start;
  for (const { at, kind, change } of edges) {
    time[ACTIVITIES.find((name) => open.get(name)) ?? "other"] += at - last;
    open.set(kind, (open.get(kind) ?? 0) + change);
    last = at;
  }
  time.other += end - last;
  return time;
}
