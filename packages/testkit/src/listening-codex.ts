import { spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ScratchCodex } from "./scratch-codex.ts";

export interface ListeningCodex extends AsyncDisposable {
  readonly url: string;
  readonly pid: number;
  /** The bearer token that a WebSocket server wants. */
  readonly authToken: string | undefined;
  close(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a real app-server on the scratch home, on a loopback port or a Unix socket. */
export async function listeningCodex(
  scratch: ScratchCodex,
  options: { command: string; transport: "websocket" | "unix"; authToken?: string },
): Promise<ListeningCodex> {
  const { command, transport, authToken: token = randomUUID() } = options;
  const socket = join(scratch.root, `${randomUUID().slice(0, 8)}.sock`);
  const digest = createHash("sha256").update(token).digest("hex");
  const listen =
    transport === "unix"
      ? [`unix://${socket}`]
      : ["ws://127.0.0.1:0", "--ws-auth", "capability-token", "--ws-token-sha256", digest];
  const child = spawn(command, ["app-server", "--listen", ...listen], {
    env: { ...process.env, ...scratch.env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));

  // On SIGTERM a listening Codex waits for running turns, which a test may be holding open.
  async function close(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    child.kill(signal);
    await exited;
  }
  while (child.exitCode === null && child.signalCode === null) {
    const url = existsSync(socket)
      ? `unix://${socket}`
      : /ws:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(stderr)?.[0];
    const authToken = transport === "unix" ? undefined : token;
    if (url)
      return {
        url,
        pid: child.pid as number,
        authToken,
        close,
        [Symbol.asyncDispose]: () => close(),
      };
    await sleep(5);
  }
  throw new Error(`Codex exited before it listened: ${stderr}`);
}
