import { type ChildProcess, spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { MINIMUM_CODEX_VERSION } from "@codex-harness/protocol";
import { LIMITS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import type { Secrets } from "../secrets.ts";
import { splitLines } from "./lines.ts";
import { frameTooLarge, type OpenTransport } from "./transport.ts";

interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

const HAS_PROCESS_GROUPS = process.platform !== "win32";

export function stdioTransport({ command, args, env }: Launch, secrets: Secrets): OpenTransport {
  return (receiver) => {
    // In a group of its own, a Ctrl-C reaches only us, and we can stop the turn in good order.
    // The server still cannot outlive us: it exits when its stdin closes.
    const child = spawn(command, args, { env, detached: HAS_PROCESS_GROUPS, windowsHide: true });
    const gone = Promise.withResolvers<void>();
    let stderr = "";
    let deadline: NodeJS.Timeout | undefined;

    function close(): Promise<void> {
      child.stdin.end();
      deadline ??= setTimeout(() => {
        killGroup(child);
        // Something that it started may have left the group and kept the pipes open.
        child.stdout.destroy();
        child.stderr.destroy();
      }, TIME.close);
      return gone.promise;
    }

    const feed = splitLines((line) => receiver.frame(line), LIMITS.frameLength);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (!feed(text)) receiver.closed(frameTooLarge());
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = secrets.mask(stderr + text).slice(-LIMITS.stderrLength);
    });
    // A failed write means that the server is going; its exit says why.
    child.stdin.on("error", () => void close());
    child.stdout.on("end", () => void close());
    child.on("exit", () => {
      killGroup(child);
      void close();
    });
    child.on("error", (error) => receiver.closed(launchError(command, error)));
    child.on("close", (code, signal) => {
      void close();
      clearTimeout(deadline);
      gone.resolve();
      receiver.closed(exitError(signal ?? `code ${code}`, stripVTControlCharacters(stderr)));
    });
    return { send: (frame) => void child.stdin.write(`${frame}\n`), close };
  };
}

function killGroup(child: ChildProcess): void {
  try {
    if (HAS_PROCESS_GROUPS && child.pid) process.kill(-child.pid, "SIGKILL");
    else child.kill("SIGKILL");
  } catch {
    // The group is already empty.
  }
}

function launchError(command: string, cause: NodeJS.ErrnoException): CodexError {
  const problem =
    cause.code === "ENOENT"
      ? `Cannot find Codex ("${command}")`
      : `Cannot run Codex ("${command}": ${cause.code})`;
  const cure = `Install @openai/codex ${MINIMUM_CODEX_VERSION} or later, or set "command" to its executable.`;
  return new CodexError("connection", `${problem}. ${cure}`, { cause });
}

function exitError(status: string, stderr: string): CodexError {
  const lines = stderr
    .replace(/Stack backtrace:[^]*/, "")
    .trim()
    .split("\n");
  const lastWords = lines.findLast((line) => /^error\b/i.test(line)) ?? lines.at(-1);
  const message = `The Codex app-server exited (${status})${lastWords ? `. Its last words: ${lastWords}` : "."}`;
  return new CodexError("connection", message, { stderr });
}
