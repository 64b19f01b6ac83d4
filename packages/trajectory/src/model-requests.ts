// Codex writes each model request to a trace when asked. The format is internal: that of 0.177.
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TrajectoryEntry } from "./trajectories.ts";

interface TraceEvent {
  seq: number;
  wall_time_unix_ms: number;
  payload: {
    type: string;
    request_payload: { raw_payload_id: string; shard?: number; path?: string };
  };
}

/** Captures the exact requests of a Codex that we spawn. Its trace is unredacted, so it is deleted on dispose. */
export class ModelRequestCapture implements Disposable {
  readonly #root: string = mkdtempSync(join(tmpdir(), "codex-trace-"));
  readonly #lastTaken: Map<string, number> = new Map();

  /** Add this to Codex's environment. */
  get env(): Record<string, string> {
    return { CODEX_ROLLOUT_TRACE_ROOT: this.#root };
  }

  /** The requests of a thread and its sub-agents since the last call. `mask` cleans each string in them. */
  take(threadId: string, mask: (text: string) => string): TrajectoryEntry[] {
    return this.#bundlesOf(threadId).flatMap((bundle) => {
      const lines = readFileSync(join(bundle, "trace.jsonl"), "utf8").split("\n").slice(0, -1);
      const events: TraceEvent[] = lines
        .filter((line) => line.includes('"inference_started"'))
        .map((line) => JSON.parse(line));
      const fresh = events.filter(
        ({ seq, payload }) =>
          payload.type === "inference_started" && seq > (this.#lastTaken.get(bundle) ?? 0),
      );
      const shards = new Map<number, Map<string, string>>();
      return fresh.map(({ seq, wall_time_unix_ms: time, payload }): TrajectoryEntry => {
        const { raw_payload_id: id, shard = 0, path } = payload.request_payload;
        if (!path && !shards.has(shard)) shards.set(shard, readShard(bundle, shard));
        const json = path
          ? readFileSync(join(bundle, path), "utf8")
          : (shards.get(shard)?.get(id) ?? "");
        this.#lastTaken.set(bundle, seq);
        return {
          time,
          type: "modelRequest",
          message: JSON.parse(json, (_, value) =>
            typeof value === "string" ? mask(value) : value,
          ),
        };
      });
    });
  }

  /** Deletes a closed thread's trace. */
  forget(threadId: string): void {
    for (const bundle of this.#bundlesOf(threadId)) {
      rmSync(bundle, { recursive: true, force: true });
      this.#lastTaken.delete(bundle);
    }
  }

  [Symbol.dispose](): void {
    rmSync(this.#root, { recursive: true, force: true });
  }

  #bundlesOf(threadId: string): string[] {
    return globSync("trace-*", { cwd: this.#root })
      .filter((name) => name.endsWith(threadId))
      .map((name) => join(this.#root, name));
  }
}

/** A shard is records of: the id's length (u16), the body's length (u64), the id, the body. */
function readShard(bundle: string, shard: number): Map<string, string> {
  // Loaded here, since few programs capture requests.
  const { zstdDecompressSync } = process.getBuiltinModule("node:zlib");
  const bytes = zstdDecompressSync(
    readFileSync(join(bundle, "payloads", `${String(shard).padStart(6, "0")}.zst`)),
  );
  const bodies = new Map<string, string>();
  for (let at = 0; at < bytes.length;) {
    const bodyAt = at + 10 + bytes.readUInt16LE(at);
    const end = bodyAt + Number(bytes.readBigUInt64LE(at + 2));
    bodies.set(bytes.toString("utf8", at + 10, bodyAt), bytes.toString("utf8", bodyAt, end));
    at = end;
  }
  return bodies;
}
