import type { WireFrame } from "@codex-harness/client";
import { BoundedFiles, type Bounds, DEFAULT_BOUNDS } from "./bounded-files.ts";
import type { TrajectoryEntry } from "./entry.ts";
import { startOfTurns, subAgentsIn } from "./find-turns.ts";
import { wireTap } from "./wire-tap.ts";

export interface Trajectories extends Disposable {
  /** The folder that it keeps, which a turn's sandbox must not write. */
  readonly paths?: readonly string[] | undefined;
  /** A `tap` for one connection. Each thread's frames go to a file of its own. */
  tap(): (frame: WireFrame) => void;
  /** From now on, keeps only the outline of tool calls. Call it before results are redacted: the wire has them raw. */
  withholdResults(): void;
  add(threadId: string, entry: TrajectoryEntry): void;
  /** A thread's entries, oldest first. Frames of no thread are under the name `connection`. */
  read(threadId: string): TrajectoryEntry[];
  /** Erases the first of these turns and all that follows it, with their sub-agents' work. */
  rewind(threadId: string, turnIds: readonly string[]): void;
  /** Erases all of a thread, and of its sub-agents. */
  erase(threadId: string): void;
  /** Writes what is pending. */
  close(): void;
}

/** Frames come in bursts, and each write opens a file. */
const WRITE_DELAY_MS = 50;
/** This much is written at once. A long turn's model requests together can be too long for a string. */
const LONGEST_PENDING = 1024 * 1024;

export function openTrajectories(folder: string, bounds: Partial<Bounds> = {}): Trajectories {
  const files = new BoundedFiles(folder, { ...DEFAULT_BOUNDS, ...bounds });
  const pending = new Map<string, string>();
  let timer: NodeJS.Timeout | undefined;
  let withholding = false;
  let warned = false;

  function add(threadId: string, entry: TrajectoryEntry): void {
    const lines = `${pending.get(threadId) ?? ""}${JSON.stringify(entry)}\n`;
    pending.set(threadId, lines);
    if (lines.length > LONGEST_PENDING) flush();
    else timer ??= setTimeout(flush, WRITE_DELAY_MS);
  }

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    try {
      for (const [threadId, lines] of pending) files.append(threadId, lines);
    } catch (error) {
      // A trajectory is only for debugging, so a failure to write it must not fail a turn.
      if (!warned) process.emitWarning(`Trajectories are not being kept: ${String(error)}`);
      warned = true;
    }
    pending.clear();
  }

  function read(threadId: string): TrajectoryEntry[] {
    flush();
    return sortEntries(files.lines(threadId).flatMap(parseEntry));
  }

  /** With no `turnIds`, the whole thread goes. `seen` stops the recursion, since a sub-agent may name its parent. */
  function eraseFrom(
    threadId: string,
    turnIds: readonly string[] | undefined,
    seen: Set<string>,
  ): void {
    flush();
    seen.add(threadId);
    const lines = files.lines(threadId);
    const start = turnIds ? startOfTurns(lines, turnIds) : 0;
    const older = subAgentsIn(lines.slice(0, start));
    // A sub-agent's turns name the turn that caused them.
    for (const subAgent of subAgentsIn(lines.slice(start)))
      if (!seen.has(subAgent)) eraseFrom(subAgent, older.has(subAgent) ? turnIds : undefined, seen);
    files.keepFirst(threadId, start);
  }
  return {
    paths: [folder],
    tap: () => wireTap(add, () => withholding),
    add,
    read,
    rewind: (threadId, turnIds) => eraseFrom(threadId, turnIds, new Set()),
    erase: (threadId) => eraseFrom(threadId, undefined, new Set()),
    withholdResults() {
      withholding = true;
    },
    close: flush,
    [Symbol.dispose]: flush,
  };
}

/**
 * Frames stay in the order that they were written, since the clock can be set back. The other
 * entries are written after the fact, so each moves up past what happened later than it.
 */
function sortEntries(written: TrajectoryEntry[]): TrajectoryEntry[] {
  const entries: TrajectoryEntry[] = [];
  for (const entry of written) {
    if (entry.type === "sent" || entry.type === "received") entries.push(entry);
    else entries.splice(entries.findLastIndex(({ time }) => time <= entry.time) + 1, 0, entry);
  }
  return entries;
}

function parseEntry(line: string): TrajectoryEntry[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return []; // Cut short by a crash or a full disk.
  }
}
