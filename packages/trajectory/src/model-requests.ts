import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TrajectoryEntry } from "./entry.ts";
import { type RequestBody, TracedRequests } from "./traced-requests.ts";

type Mask = (text: string) => string;

/** Captures the model requests of a Codex that we spawn. Its trace is unredacted, so it is deleted on dispose. */
export class ModelRequestCapture implements Disposable {
  readonly #root: string = mkdtempSync(join(tmpdir(), "codex-trace-"));
  readonly #traces: Map<string, TracedRequests> = new Map();

  /** Add this to Codex's environment. */
  get env(): Record<string, string> {
    return { CODEX_ROLLOUT_TRACE_ROOT: this.#root };
  }

  /**
   * The requests of a thread and its sub-agents since the last call, oldest first, each with all
   * that the model saw. `mask` cleans each string in them.
   */
  take(threadId: string, mask: Mask): TrajectoryEntry[] {
    const masked = requestMasker(mask);
    const entries: TrajectoryEntry[] = [];
    for (const folder of this.#foldersOf(threadId)) {
      const trace = this.#traces.get(folder) ?? new TracedRequests(folder);
      this.#traces.set(folder, trace);
      for (const { time, body } of trace.readNew())
        entries.push({ time, type: "modelRequest", message: masked(body) });
    }
    return entries.toSorted((a, b) => a.time - b.time);
  }

  /** Deletes a closed thread's trace. */
  forget(threadId: string): void {
    for (const folder of this.#foldersOf(threadId)) {
      rmSync(folder, { recursive: true, force: true });
      this.#traces.delete(folder);
    }
  }

  [Symbol.dispose](): void {
    rmSync(this.#root, { recursive: true, force: true });
    this.#traces.clear();
  }

  /** Codex starts another trace folder each time that it loads the thread. */
  #foldersOf(threadId: string): string[] {
    return globSync("trace-*", { cwd: this.#root })
      .filter((name) => name.endsWith(threadId))
      .map((name) => join(this.#root, name));
  }
}

/** Each request repeats the items of the one before, so an item is masked once and then shared. */
function requestMasker(mask: Mask): (body: RequestBody) => RequestBody {
  const copies = new Map<string, object>();
  const copiesByItem = new WeakMap<object, object>();
  const parseMasked = (json: string): object =>
    JSON.parse(json, (_, value) => (typeof value === "string" ? mask(value) : value));

  function maskItem(item: object): object {
    const known = copiesByItem.get(item);
    if (known) return known;
    // Over HTTP each request was parsed by itself, so only the text shows that two items are one.
    const json = JSON.stringify(item);
    const copy = copies.get(json) ?? parseMasked(json);
    copies.set(json, copy);
    copiesByItem.set(item, copy);
    return copy;
  }
  return ({ input, ...rest }) => ({
    ...parseMasked(JSON.stringify(rest)),
    input: input.map(maskItem),
  });
}
