import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { stripVTControlCharacters } from "node:util";
import { MINIMUM_CODEX_VERSION } from "@codex-harness/protocol";
import type { Secrets } from "@codex-harness/secrets";
import { LIMITS, TIME } from "../budgets.ts";
import { CodexError } from "../errors.ts";
import { ChildGroups } from "./child-groups.ts";
import { type Launch, launcherOf } from "./launch.ts";
import { readLines } from "./lines.ts";
import {
  killLeftovers,
  killStrays,
  killTree,
  MARK_VARIABLE,
  stopMcpServers,
} from "./process-tree.ts";
import { frameTooLarge, type OpenTransport } from "./transport.ts";

export async function stdioTransport(
  launch: Launch,
  secrets: Secrets,
  platform: NodeJS.Platform = process.platform,
): Promise<OpenTransport> {
  const start = await launcherOf(launch);
  return (receiver) => {
    const mark = randomUUID();
    const child = start({
      env: { ...launch.env, [MARK_VARIABLE]: mark },
      // In a session of its own, a Ctrl-C reaches only us, and we can stop the turn in good order.
      // The server still cannot outlive us: it exits when its stdin closes.
      detached: platform !== "win32",
      windowsHide: true,
    });
    const tree = child.pid === undefined ? undefined : { pid: child.pid, mark };
    const groups = tree && platform === "darwin" ? new ChildGroups(tree.pid) : undefined;
    const gone = Promise.withResolvers<void>();
    let stderr = "";
    let deadline: NodeJS.Timeout | undefined;
    let killed: Promise<void> | undefined;
    /** Set once the server has exited. */
    let cleanedUp: Promise<void> | undefined;

    async function kill(): Promise<void> {
      if (tree && !cleanedUp) await killTree(tree);
      // Something that it started may have left its session and kept the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    }

    async function askToExit(): Promise<void> {
      // A server that exited during the kill would hide which processes were its own.
      await killed;
      if (tree && !cleanedUp) await stopMcpServers(tree);
      child.stdin.end();
    }

    async function cleanUp(crashed: boolean): Promise<void> {
      if (tree) await killLeftovers(tree, crashed);
      if (crashed) await groups?.kill();
    }

    function close(force?: boolean): Promise<void> {
      if (force) killed ??= kill();
      if (!deadline) {
        deadline = setTimeout(() => void close(true), TIME.close);
        void askToExit();
      }
      return gone.promise;
    }

    const feed = readLines((line) => {
      groups?.onFrame(line);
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
      cleanedUp = cleanUp(code !== 0);
      void close();
    });
    child.on("error", (error) => receiver.closed(launchError(launch.command, error)));
    child.on("close", (code, signal) => {
      void close();
      clearTimeout(deadline);
      gone.resolve(cleanedUp);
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
  const reason = lines.findLast((line) => /^error\b/i.test(line)) ?? lines.at(-1);
  const message = `The Codex app-server exited (${status})${reason ? `. Its last words: ${reason}` : "."}`;
  return new CodexError("connection", message, { stderr });
}
