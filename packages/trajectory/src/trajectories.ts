import type { WireFrame } from "@codex-harness/client";
import { BoundedFiles, type Bounds, DEFAULT_BOUNDS } from "./files.ts";
import { startOfTurns, subAgentsIn } from "./rewound.ts";
import { type Message, trim } from "./trim.ts";

export interface TrajectoryEntry {
  /** Milliseconds since the epoch. */
  time: number;
  type: "sent" | "received" | "modelRequest" | "approval";
  /** For a response, its request's. */
  method?: string;
  message: unknown;
}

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
/** Requests that never get an answer are forgotten past this many. */
const OPEN_REQUESTS = 1024;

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
      // A record for debugging is never worth a turn.
      if (!warned) process.emitWarning(`Trajectories are not being kept: ${String(error)}`);
      warned = true;
    }
    pending.clear();
  }

  function tap(): (frame: WireFrame) => void {
    const requests = new Map<
      string,
      { method: string; threadId: string | undefined; held?: TrajectoryEntry }
    >();
    let runOf: string | undefined;
    return (frame) => {
      const { direction: type, time } = frame;
      // Of a run of deltas only the first is kept, for its time. The item has their text, and a
      // secret that straddles two of them could not be masked.
      if (runOf !== undefined && frame.method === runOf) return;
      const isDelta = frame.method !== undefined && /delta$/i.test(frame.method);
      runOf = isDelta ? frame.method : undefined;
      const message = (frame.message ?? {}) as Message;
      if (isDelta) delete message.params?.delta;

      const key = `${(type === "sent") === Boolean(frame.method)} ${message.id}`;
      const request = frame.method ? undefined : requests.get(key);
      const method = frame.method ?? request?.method ?? "";
      const threadId = message.params?.threadId ?? request?.threadId ?? message.result?.thread?.id;
      const entry = { time, type, method, message: trim(message, method, withholding) };
      // A thread's first request is filed with it once the reply has named it.
      const held = frame.method === "thread/start" ? entry : undefined;
      if (frame.method && message.id !== undefined)
        requests.set(key, { method, threadId, ...(held && { held }) });
      else if (request) requests.delete(key);
      if (requests.size > OPEN_REQUESTS) requests.delete(requests.keys().next().value ?? "");
      if (!held)
        for (const each of [request?.held ?? [], entry].flat()) add(threadId ?? "connection", each);
    };
  }

  function read(threadId: string): TrajectoryEntry[] {
    flush();
    return inOrder(files.lines(threadId).flatMap(parseEntry));
  }

  /** With no `turnIds`, the whole thread goes. `seen` ends the descent, since a sub-agent may name its parent. */
  function cut(threadId: string, turnIds: readonly string[] | undefined, seen: Set<string>): void {
    flush();
    seen.add(threadId);
    const lines = files.lines(threadId);
    const start = turnIds ? startOfTurns(lines, turnIds) : 0;
    const older = subAgentsIn(lines.slice(0, start));
    // A sub-agent's turns name the turn that caused them.
    for (const subAgent of subAgentsIn(lines.slice(start)))
      if (!seen.has(subAgent)) cut(subAgent, older.has(subAgent) ? turnIds : undefined, seen);
    files.keepFirst(threadId, start);
  }
  return {
    paths: [folder],
    tap,
    add,
    read,
    rewind: (threadId, turnIds) => cut(threadId, turnIds, new Set()),
    erase: (threadId) => cut(threadId, undefined, new Set()),
    withholdResults: () => void (withholding = true),
    close: flush,
    [Symbol.dispose]: flush,
  };
}

/**
 * Frames stay in the order that they were written, since the clock can be set back. The other
 * entries are written after the fact, so each moves up past what happened later than it.
 */
function inOrder(written: TrajectoryEntry[]): TrajectoryEntry[] {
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
