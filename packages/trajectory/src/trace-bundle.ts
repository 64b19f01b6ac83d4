// The folder in which Codex traces one load of a thread. The format is internal: that of 0.177.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";

export interface PayloadRef {
  raw_payload_id: string;
  shard?: number;
  path?: string;
  /** Codex stores an image once. The payload is then a list of the texts that go around these. */
  parts?: PayloadRef[];
}

export interface TraceEvent {
  wall_time_unix_ms: number;
  thread_id: string | null;
  payload: {
    type: string;
    response_id?: string;
    request_payload?: PayloadRef;
    response_payload?: PayloadRef;
    warmup_context_payload?: PayloadRef;
  };
}

const CHUNK_BYTES = 256 * 1024;

/** The events from byte `start` on whose line matches `wanted`, each with the byte that follows it. */
export function* readEvents(
  folder: string,
  start: number,
  wanted: RegExp,
): Generator<[event: TraceEvent | undefined, end: number]> {
  const file = openSync(join(folder, "trace.jsonl"), "r");
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest = Buffer.alloc(0);
    let position = start;
    for (
      let length;
      (length = readSync(file, chunk, 0, CHUNK_BYTES, position + rest.length)) > 0;
    ) {
      rest = Buffer.concat([rest, chunk.subarray(0, length)]);
      // A line with no end is still being written, and is left for the next call.
      for (let newline; (newline = rest.indexOf("\n")) >= 0;) {
        const line = rest.toString("utf8", 0, newline);
        rest = rest.subarray(newline + 1);
        position += newline + 1;
        yield [wanted.test(line) ? JSON.parse(line) : undefined, position];
      }
    }
  } finally {
    closeSync(file);
  }
}

/** Reads payloads that are asked for in about the order of writing, with one shard in memory. */
export function payloadReader(folder: string): <Payload>(ref: PayloadRef) => Payload {
  let open: { shard: number; bodies: Map<string, Buffer> } | undefined;
  const sharedParts = new Map<string, string>();

  function storedText({ raw_payload_id: id, shard = 0, path }: PayloadRef): string {
    if (path) return readFileSync(join(folder, path), "utf8");
    if (open?.shard !== shard) open = { shard, bodies: readShard(folder, shard) };
    const body = open.bodies.get(id);
    if (!body) throw new Error(`Codex's trace lacks ${id}.`);
    return body.toString();
  }

  function wholeText(ref: PayloadRef): string {
    const { parts } = ref;
    if (!parts) return storedText(ref);
    const around: string[] = JSON.parse(storedText(ref));
    return around
      .map((text, index) => text + (parts[index] ? partText(parts[index]) : ""))
      .join("");
  }

  function partText(ref: PayloadRef): string {
    const text = sharedParts.get(ref.raw_payload_id) ?? wholeText(ref);
    sharedParts.set(ref.raw_payload_id, text);
    return text;
  }
  return (ref) => JSON.parse(wholeText(ref));
}

/** A shard is records of: the id's length (u16), the body's length (u64), the id, the body. */
function readShard(folder: string, shard: number): Map<string, Buffer> {
  // Loaded here, since few programs capture requests.
  const { zstdDecompressSync } = process.getBuiltinModule("node:zlib");
  const bytes = zstdDecompressSync(
    readFileSync(join(folder, "payloads", `${String(shard).padStart(6, "0")}.zst`)),
  );
  const bodies = new Map<string, Buffer>();
  // A sub-agent may be writing the last record, which no event names yet.
  for (let at = 0; at + 10 <= bytes.length;) {
    const bodyAt = at + 10 + bytes.readUInt16LE(at);
    const end = bodyAt + Number(bytes.readBigUInt64LE(at + 2));
    bodies.set(bytes.toString("utf8", at + 10, bodyAt), bytes.subarray(bodyAt, end));
    at = end;
  }
  return bodies;
}
