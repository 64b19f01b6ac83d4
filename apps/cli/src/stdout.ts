import { escapeCharacter } from "./terminal.ts";

let pipeBroke = false;
const write: typeof process.stdout.write = process.stdout.write.bind(process.stdout);
// Each write's own callback gets the error too.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

/** Keeps stdout for `print` alone. Whatever else writes there, such as a plugin, goes to stderr. */
export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Resolves once the text is written, or with the error that prevented it. */
export function print(text: string): Promise<Error | undefined> {
  return new Promise((done) =>
    write(text, (error?: NodeJS.ErrnoException | null) => {
      pipeBroke ||= error?.code === "EPIPE";
      done(error ?? undefined);
    }),
  );
}

/** Whether a `print` has found that nobody reads stdout any more, as after `| head`. */
export function readerLeft(): boolean {
  return pipeBroke;
}

// JSON may hold these raw, but line readers break at some, and terminals obey others.
export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, escapeCharacter)}\n`;
}
