// Codex's own file of a thread, for what its protocol leaves out. The format is internal, and the
// file may be out of reach, so every reader must be able to do without it.
import { closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { stat } from "node:fs/promises";
import { CodexError } from "../errors.ts";
import type { Request } from "../rpc/requests.ts";

/** Where a thread's history is read from, such as a `Codex`. */
export interface HistorySource {
  request: Request;
  remote: boolean;
  /** The file is exact, so what is taken from it to be shown or stored passes through this. */
  mask?(text: string): string;
}

/** A compaction's record holds the messages that it kept, so it can be large. */
const TAIL_BYTES = 8 * 1024 * 1024;
/** A remote server sends a file only whole, in one frame. */
const LARGEST_REMOTE_BYTES = 32 * 1024 * 1024;
/** A record's kind and ids are within this many bytes of its start. */
const HEAD_BYTES = 320;

/** The last lines of the thread's file, the first perhaps cut. Rejects if they cannot be read. A known `path` saves a request. */
export async function rolloutTail(
  codex: HistorySource,
  threadId: string,
  { bytes = TAIL_BYTES, path }: { bytes?: number | undefined; path?: string } = {},
): Promise<string[]> {
  const chunks = await Array.fromAsync(readRollout(codex, threadId, bytes, path));
  return Buffer.concat(chunks).toString().split("\n");
}

/**
 * Whether the last `bytes` of a local rollout have `text`. It is cheap enough for every turn because it
 * decodes nothing, and because one read of what Codex has just written is faster than a trip to a worker thread.
 */
export function rolloutEndHas(path: string, bytes: number, text: string): boolean {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const tail = Buffer.allocUnsafe(Math.min(bytes, size));
    const length = readSync(file, tail, 0, tail.length, size - tail.length);
    return tail.subarray(0, length).includes(text);
  } finally {
    closeSync(file);
  }
}

/** The start of each line of the thread's file. A line can hold whole images, so the rest is skipped. */
export async function* rolloutLineHeads(
  codex: HistorySource,
  threadId: string,
): AsyncGenerator<string[]> {
  let head = "";
  for await (const chunk of readRollout(codex, threadId, Infinity)) {
    const heads: string[] = [];
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf("\n", start);
      const end = newline < 0 ? chunk.length : newline;
      head += chunk.toString("latin1", start, Math.min(end, start + HEAD_BYTES - head.length));
      if (newline >= 0) {
        heads.push(head);
        head = "";
      }
      start = end + 1;
    }
    yield heads;
  }
}

async function* readRollout(
  { request, remote }: HistorySource,
  threadId: string,
  lastBytes: number,
  knownPath?: string,
): AsyncGenerator<Buffer> {
  const path = knownPath ?? (await request("thread/read", { threadId })).thread.path ?? "";
  if (!remote) {
    const start = Math.max(0, (await stat(path)).size - lastBytes);
    return yield* createReadStream(path, { start, highWaterMark: 1024 * 1024 });
  }
  const { sizeBytes } = await request("fs/getMetadata", { path });
  if ((sizeBytes ?? Infinity) > LARGEST_REMOTE_BYTES)
    throw new CodexError("limit", `${path} is too large to read from a remote app-server.`);
  const bytes = Buffer.from((await request("fs/readFile", { path })).dataBase64, "base64");
  yield bytes.subarray(Math.max(0, bytes.length - lastBytes));
}
