import { escapeCharacter } from "./terminal.ts";

type Write = typeof process.stdout.write;

/** Once the command has been told to stop, a reader has this long to take what is left. */
const LAST_WRITE_MS = 2000;

const stopping: AbortController = new AbortController();
const stalled: Set<Write> = new Set();
let pipeBroke = false;
const writeOut: Write = process.stdout.write.bind(process.stdout);
const writeError: Write = process.stderr.write.bind(process.stderr);
// Each write's own callback gets the error too.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

/** Keeps stdout for `print` alone. Whatever else writes there, such as a plugin, goes to stderr. */
export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Resolves once the text is written, or with the error that prevented it. */
export async function print(text: string): Promise<Error | undefined> {
  const error = await written(writeOut, text);
  pipeBroke ||= error?.code === "EPIPE";
  return error;
}

/** Resolves once slow pipes have taken all of our output. */
export async function drainOutput(): Promise<void> {
  await Promise.all([written(writeOut, ""), written(writeError, "")]);
}

/** From now on, a reader that takes nothing cannot keep the process alive. */
export function stopWaitingForReaders(): void {
  stopping.abort();
}

function written(write: Write, text: string): Promise<NodeJS.ErrnoException | undefined> {
  const { signal } = stopping;
  return new Promise((resolve) => {
    const giveUp = (): void => {
      stalled.add(write);
      resolve(new Error("nothing is reading it"));
    };
    if (stalled.has(write)) return giveUp();
    let timer: NodeJS.Timeout | undefined;
    const startTimer = (): void => {
      timer = setTimeout(giveUp, LAST_WRITE_MS);
    };
    if (signal.aborted) startTimer();
    else signal.addEventListener("abort", startTimer);
    write(text, (error) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", startTimer);
      resolve(error ?? undefined);
    });
  });
}

/** Whether a `print` has found that nobody reads stdout any more, as after `| head`. */
export function readerLeft(): boolean {
  return pipeBroke;
}

// JSON may hold these raw, but line readers break at some, and terminals obey others.
export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escapeCharacter)}\n`;
}
