const write: typeof process.stdout.write = process.stdout.write.bind(process.stdout);
// Each write's own callback gets the error too.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

/** Keeps stdout for `print` alone. Whatever else writes there, such as a plugin, goes to stderr. */
export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Resolves once the text is written, or with the error that prevented it. */
export function print(text: string): Promise<NodeJS.ErrnoException | undefined> {
  return new Promise((done) => write(text, (error) => done(error ?? undefined)));
}
