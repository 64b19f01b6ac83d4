// The two programs that set-up drives, both from the PATH.
import { addAbortListener, once } from "node:events";
import { text } from "node:stream/consumers";
import { launcherOf } from "@codex-harness/client/internal";

interface Options {
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
}

/** Resolves to what the program printed. */
export async function run(
  program: "openclaw" | "npm",
  args: string[],
  { signal, env = process.env }: Options = {},
): Promise<string> {
  // On Windows both are `.cmd` shims, which only `cmd.exe` can run.
  const start = await launcherOf({ command: program, args, env });
  signal?.throwIfAborted();
  const child = start();
  child.stdin.end();
  // Not `spawn`'s own signal, which rejects before the exit: a late write would beat a rollback.
  using _ = signal && addAbortListener(signal, () => child.kill());
  const failure = `"${program} ${args.join(" ")}" failed:`;
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]).catch((cause: NodeJS.ErrnoException) => {
    const missing = `No "${program}" on PATH. Run this where the gateway is installed.`;
    throw new Error(cause.code === "ENOENT" ? missing : `${failure} ${cause.message}`, { cause });
  });
  if (code !== 0) throw new Error(`${failure}\n${stdout}${stderr}`.trim());
  return stdout.trim();
}
