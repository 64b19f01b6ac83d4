import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { stripVTControlCharacters } from "node:util";
import { MINIMUM_CODEX_VERSION } from "@codex-harness/protocol";
import type { Secrets } from "@codex-harness/secrets";
import { LIMITS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import { ChildGroups } from "./child-groups.ts";
import { type Launch, resolveLaunch } from "./launch.ts";
import { readLines } from "./lines.ts";
import { dismissHelpers, killStrays, killTree, MARK_VARIABLE, sweep } from "./process-tree.ts";
import { frameTooLarge, type OpenTransport } from "./transport.ts";

export function stdioTransport(
  launch: Launch,
  secrets: Secrets,
  platform: NodeJS.Platform = process.platform,
): OpenTransport {
  const { command, args, env, verbatim = false } = resolveLaunch(launch, platform);
  return (receiver) => {
    const mark = randomUUID();
    const child = spawn(command, args, {
      env: { ...env, [MARK_VARIABLE]: mark },
      // In a session of its own, a Ctrl-C reaches only us, and we can stop the turn in good order.
      // The server still cannot outlive us: it exits when its stdin closes.
      detached: platform !== "win32",
      windowsHide: true,
      windowsVerbatimArguments: verbatim,
    });
    const tree = child.pid === undefined ? undefined : { pid: child.pid, mark };
    const groups = tree && platform === "darwin" ? new ChildGroups(tree.pid) : undefined;
    const gone = Promise.withResolvers<void>();
    let stderr = "";
    let deadline: NodeJS.Timeout | undefined;
    /** Set once the server has exited. */
    let swept: Promise<void> | undefined;

    function kill(): void {
      if (tree && !swept) killTree(tree);
      // Something that it started may have left its session and kept the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    }

    function close(force?: boolean): Promise<void> {
      if (force) kill();
      if (deadline) return gone.promise;
      deadline = setTimeout(kill, TIME.close);
      void Promise.resolve(tree && !swept && dismissHelpers(tree)).finally(() => child.stdin.end());
      return gone.promise;
    }

    const feed = readLines((line) => {
      groups?.see(line);
      receiver.frame(line);
    }, LIMITS.frameLength);
    child.stdout.on("data", (bytes: Buffer) => {
      if (!feed(bytes)) receiver.closed(frameTooLarge());
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = secrets.mask(stderr + text).slice(-LIMITS.stderrLength);
    });
    // A failed write means that the server is going; its exit says why.
    child.stdin.on("error", () => void close());
    child.stdout.on("end", () => void close());
    child.on("exit", (code) => {
      const crashed = code !== 0;
      swept = tree && sweep(tree, crashed).then(() => (crashed ? groups?.kill() : undefined));
      void close();
    });
    child.on("error", (error) => receiver.closed(launchError(launch.command, error)));
    child.on("close", (code, signal) => {
      void close();
      clearTimeout(deadline);
      gone.resolve(swept);
      receiver.closed(exitError(signal ?? `code ${code}`, stripVTControlCharacters(stderr)));
    });
    return {
      send: (frame) => void child.stdin.write(`${frame}\n`),
      bytesReceived: () => (child.stdout as Socket).bytesRead,
      killStrays: (strays) => tree && killStrays(tree, strays),
      close,
    };
  };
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
