import type { Usage } from "@codex-harness/client";

/** What a turn spends time on. Where spans overlap, the time counts for the one listed first. */
export const ACTIVITIES = [
  "approval",
  "hook",
  "compaction",
  "retry",
  "model",
  "tool",
  "subAgent",
] as const;

type Activity = (typeof ACTIVITIES)[number];

/** Times are milliseconds since the epoch. Text is users' and models' own: escape it where it is shown. */
export interface Span {
  kind: Activity | "message";
  label: string;
  start: number;
  end: number;
  /** Absent if all went well. Else as `failed`, `declined`, `blocked` or `unfinished`. */
  problem?: string | undefined;
  /** Named texts, such as a command's output. */
  details: Record<string, string>;
  /** For a sub-agent, what it did. */
  children?: Span[];
}

export interface TracedTurn {
  threadId: string;
  kind: "message" | "review" | "compaction";
  /** `unfinished`: it is still running, or its process died. */
  status: "completed" | "interrupted" | "failed" | "unfinished";
  start: number;
  end: number;
  model: string | undefined;
  cwd: string | undefined;
  prompt: string;
  reply: string;
  error: string | undefined;
  usage: Usage;
  /** The turn's usage so far, at each report. */
  samples: { time: number; usage: Usage }[];
  /** In order of their start. */
  spans: Span[];
  /** Milliseconds, which add up to the turn's. `other` is Codex's own work, such as starting a sandbox. */
  time: Record<Activity | "other", number>;
}
