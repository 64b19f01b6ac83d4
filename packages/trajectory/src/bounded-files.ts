import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";

export interface Bounds {
  /** At this size a thread's file is renamed to `.old`, which replaces any earlier `.old` file. */
  fileBytes: number;
  /** Past either of these, the files that were written longest ago are deleted. */
  folderBytes: number;
  files: number;
}

export const DEFAULT_BOUNDS: Bounds = {
  fileBytes: 16 * 1024 * 1024,
  folderBytes: 256 * 1024 * 1024,
  files: 1000,
};

const NEWLINE = 0x0a;

/** Files of lines, one for each name, that stay within their bounds and are their owner's alone. */
export class BoundedFiles {
  readonly #folder: string;
  readonly #bounds: Bounds;
  /** Other processes write here too, so the first write checks the folder. */
  #bytesSinceCheck: number = Infinity;

  constructor(folder: string, bounds: Bounds) {
    this.#folder = folder;
    this.#bounds = bounds;
  }

  append(name: string, lines: string): void {
    const path = this.#pathOf(name);
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    const full = size !== undefined && size + Buffer.byteLength(lines) > this.#bounds.fileBytes;
    if (size === undefined) mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    else if (full) renameSync(path, `${path}.old`);
    appendFileSync(path, lines, { mode: 0o600 });
    this.#bytesSinceCheck += lines.length;
    if (size === undefined || full || this.#bytesSinceCheck > this.#bounds.folderBytes / 100)
      this.#prune(path);
  }

  lines(name: string): string[] {
    return this.#filesOf(name).flatMap((path) =>
      readFileSync(path, "utf8").split("\n").filter(Boolean),
    );
  }

  /** Cuts off all but the first `count` of the name's `lines`. */
  keepFirst(name: string, count: number): void {
    let left = count;
    for (const path of this.#filesOf(name)) {
      if (left === 0) {
        rmSync(path, { force: true });
        continue;
      }
      const bytes = readFileSync(path);
      let length = 0;
      while (left > 0 && length < bytes.length) {
        if (bytes[length] !== NEWLINE) left--;
        length = bytes.indexOf(NEWLINE, length) + 1 || bytes.length;
      }
      truncateSync(path, length);
    }
  }

  /** The name's files that exist, the older first. */
  #filesOf(name: string): string[] {
    return [`${this.#pathOf(name)}.old`, this.#pathOf(name)].filter((path) =>
      statSync(path, { throwIfNoEntry: false }),
    );
  }

  #pathOf(name: string): string {
    // The name comes from the server, so it must not be able to name another folder.
    return join(this.#folder, `${encodeURIComponent(name)}.jsonl`);
  }

  /** The file just written is the newest, even if the clock has been set back since the others were. */
  #prune(justWritten: string): void {
    this.#bytesSinceCheck = 0;
    const files = readdirSync(this.#folder)
      .filter((name) => /\.jsonl(\.old)?$/.test(name))
      .map((name) => ({
        path: join(this.#folder, name),
        stats: statSync(join(this.#folder, name), { throwIfNoEntry: false }),
      }))
      .toSorted(
        (a, b) =>
          Number(b.path.startsWith(justWritten)) - Number(a.path.startsWith(justWritten)) ||
          (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0),
      );
    let bytes = 0;
    for (const [index, { path, stats }] of files.entries()) {
      bytes += stats?.size ?? 0;
      if (index >= this.#bounds.files || bytes > this.#bounds.folderBytes)
        rmSync(path, { force: true });
    }
  }
}
