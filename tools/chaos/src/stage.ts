import { globSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findCodex } from "@codex-harness/client";
import { flakyProxy, listeningCodex, processesOf, type ScratchCodex } from "@codex-harness/testkit";
import type { Guard } from "./guards.ts";
import { HostProcess, type News } from "./host-process.ts";
import type { Damage, Fault, Site } from "./plan.ts";
import { waitUntilGone } from "./wait-until-gone.ts";

/** Two hosts, their servers and a network: all that faults are done to. It signals no other process. */
export interface Stage extends AsyncDisposable {
  hosts: Record<Site, HostProcess>;
  /** Resolves when the fault is over: what it kills is gone, and a remote server is back. */
  inflict(site: Site, fault: Fault): Promise<void>;
  /** Returns whether the thread had a rollout to damage. */
  damage(threadId: string, damage: Damage): boolean;
  /** Closes everything in good order, and resolves with whatever is left. */
  clear(): Promise<string[]>;
}

export const stateOf = ({ root }: ScratchCodex): string => join(root, "state");

export async function setStage(
  scratch: ScratchCodex,
  broken: Guard | undefined,
  onNews: (news: News) => void,
): Promise<Stage> {
  const options = {
    command: findCodex(import.meta.url) ?? "codex",
    transport: "websocket",
  } as const;
  let server = await listeningCodex(scratch, options);
  let restarted: Promise<void> = Promise.resolve();
  const { authToken = "" } = server;
  const network = await flakyProxy(server.url);
  const hostOn = (appServer: object): HostProcess =>
    new HostProcess(
      { state: stateOf(scratch), cwd: scratch.cwd, appServer, baseUrl: scratch.model.url, broken },
      scratch.env,
      onNews,
    );
  const hosts = {
    spawned: hostOn({ mode: "yolo" }),
    remote: hostOn({ transport: "websocket", url: network.url, authToken }),
  };

  function signalSpawned(signal: NodeJS.Signals): number[] {
    const servers = processesOf(scratch).filter(({ parent }) => parent === hosts.spawned.pid);
    for (const { pid } of servers) signalIfAlive(pid, signal);
    return servers.map(({ pid }) => pid);
  }
  async function endSpawned(signal: NodeJS.Signals): Promise<void> {
    const pids = signalSpawned(signal);
    await waitUntilGone(() => processesOf(scratch).filter(({ pid }) => pids.includes(pid)));
  }
  async function restartRemote(): Promise<void> {
    await server.close();
    server = await listeningCodex(scratch, { ...options, authToken });
    network.pointAt(server.url);
  }
  async function inflict(site: Site, fault: Fault): Promise<void> {
    switch (fault) {
      case "killHost":
        return hosts[site].kill();
      case "killServer":
        return site === "remote"
          ? (restarted = restarted.then(restartRemote))
          : endSpawned("SIGKILL");
      case "termServer":
        return endSpawned("SIGTERM");
      case "freezeServer":
        signalSpawned("SIGSTOP");
        return;
      case "halfOpen":
        network.swallow();
        await sleep(150);
        return network.cut();
      case "cut":
        return network.cut();
    }
  }

  function damage(threadId: string, how: Damage): boolean {
    const [path] = globSync(join(scratch.home, `sessions/**/*${threadId}.jsonl`));
    if (!path) return false;
    if (how === "delete") rmSync(path);
    else truncateSync(path, Math.floor(statSync(path).size * how.keep));
    return true;
  }

  async function clear(): Promise<string[]> {
    await restarted;
    const resources = (await Promise.all(Object.values(hosts).map((host) => host.close()))).flat();
    // A server keeps one helper for code mode for as long as it lives.
    const others = (): string[] =>
      processesOf(scratch).flatMap(({ pid, parent, command }) =>
        pid === server.pid || (parent === server.pid && command.includes("codex-code-mode-host"))
          ? []
          : command,
      );
    // The remote server ends the commands of threads that it unloads, which takes it a moment.
    return [...resources.map((name) => `a host's ${name}`), ...(await waitUntilGone(others))];
  }
  async function dispose(): Promise<void> {
    await restarted;
    for (const { pid } of processesOf(scratch)) signalIfAlive(pid, "SIGKILL");
    await Promise.all([server.close(), network.close()]);
  }
  return { hosts, inflict, damage, clear, [Symbol.asyncDispose]: dispose };
}

function signalIfAlive(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // An earlier fault has just ended it.
  }
}
