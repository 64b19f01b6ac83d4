// Codex's own file of a thread, for what its protocol leaves out. The format is internal and the file
// may be on another machine, so every reader must do without.
import { open, stat } from "node:fs/promises";
import type { ThreadItem } from "@codex-harness/protocol";
import type { Codex } from "../codex.ts";

/** A compaction's record holds the messages that it kept, so it can be large. */
const TAIL_BYTES = 8 * 1024 * 1024;

/** The last lines of the thread's file, the first perhaps cut. Rejects if they cannot be read. */
export async function rolloutTail(codex: Codex, threadId: string): Promise<string[]> {
  const path = (await codex.request("thread/read", { threadId })).thread.path ?? "";
  const { size } = await stat(path);
  if (size === 0) return [];
  await using file = await open(path);
  const length = Math.min(size, TAIL_BYTES);
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, size - length);
  return buffer.toString().split("\n");
}

/** The summary that the thread's last compaction made. Nothing if it is encrypted, or out of reach. */
export async function lastSummary(codex: Codex, threadId: string): Promise<string | undefined> {
  try {
    const record = (await rolloutTail(codex, threadId)).findLast((line) =>
      is(line, /"type":"compacted"/),
    );
    // Its first line is a fixed preface for the model.
    return (
      JSON.parse(record ?? "").payload.message.replace(/^Another language model.*\n/, "") ||
      undefined
    );
  } catch {
    return undefined;
  }
}

function is(line: string, type: RegExp): boolean {
  return type.test(line.slice(0, 200));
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
  for (const line of tail.slice(tail.findLastIndex((each) => is(each, /"task_started"/)) + 1)) {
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
