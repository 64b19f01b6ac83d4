import { once } from "node:events";
import { fstatSync } from "node:fs";
import { addAbortSignal } from "node:stream";
import { getStreamAsBuffer, MaxBufferError } from "get-stream";
import { note } from "./terminal.ts";
import { decodeText, LARGEST_TEXT_BYTES, tooLarge } from "./text.ts";

/** A script's stdin is often a pipe that nobody writes to or closes. */
const FIRST_BYTE_MS = 3000;
const NEWLINE = 0x0a;

/** False for a terminal, for a folder, and for `/dev/null`, which `nohup` opens so that reading it fails. */
export function stdinHasData(): boolean {
  // Node 24 keeps the last plain `stat` in a shared buffer. If that was of a pipe, its module loader
  // stops following links, and cannot find packages. A `bigint` one uses another buffer.
  const stats = fstatSync(0, { bigint: true });
  return !stats.isCharacterDevice() && !stats.isDirectory();
}

/** All of stdin, however long it takes to end. */
export async function readStdin(): Promise<string> {
  const source = "The prompt on stdin";
  const bytes = await getStreamAsBuffer(process.stdin, { maxBuffer: LARGEST_TEXT_BYTES }).catch(
    (error: unknown) => {
      throw error instanceof MaxBufferError ? tooLarge(source, LARGEST_TEXT_BYTES) : error;
    },
  );
  return decodeText(bytes, source);
}

/** All of stdin if it starts soon. Otherwise nothing, and the user is told. */
export async function readStdinIfItStarts(): Promise<string> {
  const signal = AbortSignal.timeout(FIRST_BYTE_MS);
  try {
    await once(process.stdin, "readable", { signal });
  } catch (error) {
    if (!signal.aborted) throw error;
    note(
      `Note: Nothing came on stdin within ${FIRST_BYTE_MS / 1000} s, so the prompt goes without it. Add - to wait for it, or </dev/null not to.`,
      "yellow",
    );
    return "";
  }
  return await readStdin();
}

/** Each line of stdin as it arrives, until stdin ends or `signal` aborts. */
export async function* stdinLines(signal: AbortSignal): AsyncGenerator<string> {
  let [pending, number] = [Buffer.alloc(0), 1];
  const take = (length: number): string[] => {
    const source = `Line ${number++} of stdin`;
    if (length > LARGEST_TEXT_BYTES) throw tooLarge(source, LARGEST_TEXT_BYTES);
    const text = decodeText(pending.subarray(0, length), source);
    pending = pending.subarray(length + 1);
    return text.split("\r");
  };
  try {
    for await (const chunk of addAbortSignal(signal, process.stdin)) {
      pending = Buffer.concat([pending, chunk]);
      while (pending.includes(NEWLINE)) yield* take(pending.indexOf(NEWLINE));
      if (pending.length > LARGEST_TEXT_BYTES) break;
    }
    yield* take(pending.length);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
