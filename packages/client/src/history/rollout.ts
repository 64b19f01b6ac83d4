// What we read from Codex's own file of a thread.
import type { ThreadItem } from "@codex-harness/protocol";
import { newestTurn } from "./turns.ts";
import { rolloutLineHeads, type HistorySource, rolloutTail } from "./rollout-file.ts";

/** A record's kind is within this many characters of its start. */
const KIND_LENGTH = 200;
const CALL_RECORD = /"type":"(?:function|custom_tool|tool_search)_(call|call_output|output)"/;

/**
 * Whether part of a loaded thread is missing from its file. Codex resumes such a thread without a
 * word, and goes on listing turns that the model no longer has. False if the file is out of reach.
 */
export async function hasLostHistory(codex: HistorySource, threadId: string): Promise<boolean> {
  try {
    const newest = await newestTurn(codex.request, threadId);
    // A turn that was cut off may have no record of its end.
    const wanted = newest?.status === "completed" ? /"task_complete"/ : /"task_started"/;
    let found = newest === undefined;
    let inheritsTurns = false;
    let hasOwnTurns = false;
    let previous: number | undefined;
    for await (const heads of rolloutLineHeads(codex, threadId)) {
      for (const head of heads) {
        const ordinal = Number(/^\{[^{]*"ordinal":(\d+)/.exec(head)?.[1] ?? Number.NaN);
        if (Number.isNaN(ordinal)) continue;
        if (previous !== undefined && ordinal > previous + 1) return true;
        // A rewind or a fork starts a file that goes on from another.
        if (previous === undefined) inheritsTurns = ordinal > 0;
        previous = ordinal;
        hasOwnTurns ||= head.includes('"task_started"');
        found ||= wanted.test(head) && head.includes(newest?.id ?? "");
      }
    }
    // In Codex's older format the lines are not numbered, and the list is made from the file itself.
    return previous !== undefined && !found && (hasOwnTurns || !inheritsTurns);
  } catch {
    return false;
  }
}

/** What the thread's last compaction made. OpenAI's own provider encrypts it. Neither, if it is out of reach. */
export async function lastCompaction(
  codex: HistorySource,
  threadId: string,
): Promise<{ summary?: string | undefined; encryptedSummary?: string | undefined }> {
  try {
    const record = (await rolloutTail(codex, threadId)).findLast((line) =>
      is(line, /"type":"compacted"/),
    );
    const { message, replacement_history: kept = [] } = JSON.parse(record ?? "").payload;
    // Its first line is a fixed preface for the model.
    const summary: string = message.replace(/^Another language model.*\n/, "");
    return {
      summary: (codex.mask?.(summary) ?? summary) || undefined,
      encryptedSummary: kept.findLast(({ type }: { type: string }) => type === "compaction")
        ?.encrypted_content,
    };
  } catch {
    return {};
  }
}

function is(line: string, type: RegExp): boolean {
  return type.test(line.slice(0, KIND_LENGTH));
}

/**
 * Whether the last turn in these lines has a tool call with no result yet. Many calls have no item
 * while they run, such as a poll of a command or a script that sleeps.
 */
export function hasOpenCall(tail: string[]): boolean {
  const open = new Set<string>();
  for (const line of linesOfLastTurn(tail)) {
    const part = CALL_RECORD.exec(line.slice(0, KIND_LENGTH))?.[1];
    // A search that the provider runs itself has no id.
    const callId = part && /"call_id":"([^"]*)"/.exec(line)?.[1];
    if (callId && part === "call") open.add(callId);
    else if (callId) open.delete(callId);
  }
  return open.size > 0;
}

function linesOfLastTurn(tail: string[]): string[] {
  return tail.slice(tail.findLastIndex((line) => is(line, /"type":"task_started"/)) + 1);
}

interface Recorded {
  type: string;
  call_id: string;
  name: string;
  arguments?: string;
  input?: string;
  output?: unknown;
}

const NOT_ENDED = /aborted by user|session closed|(Process|Script) running/;

/**
 * The calls of the thread's last turn that had not ended. Codex lists no such call, and announces a
 * command only some 150 ms after it has begun.
 */
export function unendedCalls(tail: string[]): ThreadItem[] {
  const calls = new Map<string, Recorded>();
  for (const line of linesOfLastTurn(tail)) {
    if (!is(line, /"type":"(function|custom_tool)_call(_output)?"/) || !line.endsWith("}"))
      continue;
    const item: Recorded = JSON.parse(line).payload;
    if (!item.type.endsWith("_output")) calls.set(item.call_id, item);
    else if (!NOT_ENDED.test(JSON.stringify(item.output).slice(0, 200))) calls.delete(item.call_id);
  }
  return [...calls.values()].map(toItem);
}

function toItem({ call_id: id, name, arguments: json, input }: Recorded): ThreadItem {
  const args = json ? JSON.parse(json) : { input };
  const call =
    name === "exec_command"
      ? { type: "commandExecution", command: String(args.cmd), cwd: args.workdir ?? "" }
      : { type: "dynamicToolCall", tool: name === "exec" ? "code" : name, arguments: args };
  return { ...call, id, status: "inProgress" } as ThreadItem;
}
