// The two programs that set-up drives, both from the PATH.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { resolveLaunch } from "@codex-harness/client";

interface Options {
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
  platform?: NodeJS.Platform;
}

/** Resolves to what the program printed. */
export async function run(
  program: "openclaw" | "npm",
  args: string[],
  { signal, env = process.env, platform }: Options = {},
): Promise<string> {
  signal?.throwIfAborted();
  // On Windows both are `.cmd` shims, which only `cmd.exe` can run.
  const launch = resolveLaunch({ command: program, args, env }, platform);
  const running = promisify(execFile)(launch.command, launch.args, {
    env,
    windowsVerbatimArguments: launch.verbatim,
  });
  running.child.stdin?.end();
  // Not `execFile`'s own signal, which rejects before the exit: a late write would beat a rollback.
  const stop = (): void => void running.child.kill();
  signal?.addEventListener("abort", stop);
  try {
    return (await running).stdout.trim();
  } catch (cause) {
    const { code, stdout, stderr } = cause as { code?: unknown; stdout?: string; stderr?: string };
    if (code === "ENOENT") {
      throw new Error(`No "${program}" on PATH. Run this where the gateway is installed.`, {
        cause,
      });
    }
    throw new Error(`"${program} ${args.join(" ")}" failed:\n${stdout}${stderr}`.trim(), { cause });
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
