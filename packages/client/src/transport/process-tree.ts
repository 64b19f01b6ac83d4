// Ends what a spawned server has started. Codex puts each MCP server in a process group of its own
// and each command in a session of its own, so signalling the server's group reaches neither.
import { setTimeout as sleep } from "node:timers/promises";
import { TIME } from "../budgets.ts";
import {
  commandLineOf,
  environmentOf,
  isPiped,
  listProcesses,
  listProcessIds,
  outputLines,
  type Process,
  readEach,
  readProcess,
  sendSignal,
} from "./processes.ts";

/** Every command inherits this variable, by which it is recognised once its parent is dead. */
export const MARK_VARIABLE = "CODEX_HARNESS_SERVER";

/** The server leads a session and a group, both numbered `pid`. */
export interface ProcessTree {
  pid: number;
  mark: string;
}

/** Picks out the commands of a stopped turn that Codex never announced. */
export interface Strays {
  threadIds: readonly string[];
  /** When the turn began, in milliseconds since the epoch. */
  since: number;
  isKnown(callId: string): boolean;
}

const POLL_MS = 5;
/** Codex gives the user's `notify` program an argument that holds this. */
const NOTIFY_ARGUMENT = '"type":"agent-turn-complete"';
const SANDBOX = /^(codex-linux-sandbox|bwrap)\b/;

/**
 * Asks the server's MCP servers to exit, before the server itself is closed. Codex waits a flat 2 s
 * for those that it stops itself, and 0.5 s for those that have gone already.
 */
export async function stopMcpServers({ pid: server }: ProcessTree): Promise<void> {
  async function mcpServers(): Promise<Process[]> {
    // Only for speed. If the ids have wrapped around, Codex stops the ones that this misses.
    const newer = await withoutNotifiers(server, await listProcesses(server));
    return newer.filter(({ session, group }) => session === server && group !== server);
  }
  const running = await mcpServers();
  if (running.length === 0) return;
  for (const { pid } of running) sendSignal(pid, "SIGTERM");
  await pollUntil(async () => (await mcpServers()).length === 0, TIME.helpers);
}

/** Kills a server that is still running, with all that is under it but the user's `notify` program. */
export async function killTree({ pid: server }: ProcessTree): Promise<void> {
  if (process.platform === "win32") {
    await outputLines("taskkill", ["/pid", `${server}`, "/t", "/f"]);
    return;
  }
  const descendants = withDescendants(
    [server],
    await withoutNotifiers(server, await listProcesses()),
  );
  for (const pid of descendants) sendSignal(pid, "SIGKILL");
  await killServerGroup(server);
}

/** A command that is interrupted while its sandbox is being set up escapes Codex, and runs on. */
export async function killStrays({ mark }: ProcessTree, strays: Strays): Promise<void> {
  async function commandOf(pid: number): Promise<(Process & { callId: string }) | undefined> {
    const env = await environmentOf(pid);
    if (env(MARK_VARIABLE) !== mark || !strays.threadIds.includes(env("CODEX_THREAD_ID")))
      return undefined;
    const command = await readProcess(pid);
    return command && { ...command, callId: env("CODEX_TOOL_CALL_ID") };
  }
  await killUntilNoneLeft(async () => {
    const commands = await readEach(await listProcessIds(), commandOf);
    if (commands.length === 0) return [];
    const ourStart = (await readProcess(process.pid))?.started ?? Infinity;
    const turnStart = ourStart + (strays.since - performance.timeOrigin) / 10;
    // A command that an earlier turn detached may have new children, which have its call's id.
    const earlierCalls = new Set(
      commands.filter(({ started }) => started < turnStart).map(({ callId }) => callId),
    );
    return commands
      .filter(({ callId }) => callId && !earlierCalls.has(callId) && !strays.isKnown(callId))
      .map(({ pid }) => pid);
  });
}

/** Kills what a server has left behind. Unless it crashed, it has ended its commands and MCP servers itself. */
export async function killLeftovers(tree: ProcessTree, crashed: boolean): Promise<void> {
  if (process.platform === "win32") return;
  await killServerGroup(tree.pid);
  if (!crashed) return;
  const candidates = async (): Promise<Process[]> =>
    withoutNotifiers(tree.pid, await listProcesses());
  async function leftovers(): Promise<number[]> {
    const all = await candidates();
    const inSession = all.filter(({ session }) => session === tree.pid).map(({ pid }) => pid);
    return [...inSession, ...(await orphanedCommands(tree, all))];
  }
  await killUntilNoneLeft(leftovers);
  // A command's shell dies with the server, but a moment later. Until then it looks detached.
  const allGone = await pollUntil(
    async () => (await withMark(tree, await candidates())).length === 0,
    TIME.helpers,
  );
  if (!allGone) await killUntilNoneLeft(leftovers);
}

/** Kills the server's process group, except for the user's `notify` program, which Codex runs in it. */
async function killServerGroup(server: number): Promise<void> {
  if (!sendSignal(-server, 0)) return;
  if (process.platform !== "linux") {
    const lines = await outputLines("ps", ["-xww", "-o", "pgid=,command="]);
    const members = lines.filter((line) => Number.parseInt(line) === server);
    if (!members.some((line) => line.includes(NOTIFY_ARGUMENT))) sendSignal(-server, "SIGKILL");
    return;
  }
  const all = await listProcesses();
  const others = await withoutNotifiers(server, all);
  if (others.length === all.length) sendSignal(-server, "SIGKILL");
  else for (const { pid, group } of others) if (group === server) sendSignal(pid, "SIGKILL");
}

/**
 * Leaves out the user's `notify` program and its children, which finish after `codex exec` too. One
 * that has replaced itself, or put its work in the background, has lost Codex's argument. It is then
 * known by its streams: Codex reads the output of everything else that it runs in its own group.
 */
async function withoutNotifiers(server: number, all: Process[]): Promise<Process[]> {
  const inSession = all.filter(({ pid, session }) => session === server && pid !== server);
  const inGroup = new Set(inSession.filter(({ group }) => group === server).map(({ pid }) => pid));
  const notifiers = await readEach(inSession, async ({ pid, parent }) => {
    if ((await commandLineOf(pid)).includes(NOTIFY_ARGUMENT)) return pid;
    return inGroup.has(pid) && !inGroup.has(parent) && !(await isPiped(pid)) ? pid : undefined;
  });
  const spared = withDescendants(notifiers, all);
  return all.filter(({ pid }) => !spared.has(pid));
}

function withDescendants(roots: number[], all: Process[]): Set<number> {
  const found = new Set(roots);
  // Iterating over a set also visits what is added to it meanwhile.
  for (const each of found)
    for (const child of all) if (child.parent === each) found.add(child.pid);
  return found;
}

/** A session whose leader outlives the server was detached on purpose, and is spared, unless it is a sandbox. */
async function orphanedCommands(tree: ProcessTree, all: Process[]): Promise<number[]> {
  if (process.platform === "darwin") {
    return (await outputLines("ps", ["-xEww", "-o", "pid=,pgid=,command="]))
      .filter((line) => line.includes(`${MARK_VARIABLE}=${tree.mark}`))
      .map((line) => line.trim().split(/\s+/, 2).map(Number))
      .flatMap(([pid, group]) => (pid && group !== tree.pid ? pid : []));
  }
  const living = new Set(all.map(({ pid }) => pid));
  return readEach(await withMark(tree, all), async ({ pid, session }) =>
    !living.has(session) || SANDBOX.test(await commandLineOf(pid)) ? pid : undefined,
  );
}

function withMark({ mark }: ProcessTree, all: Process[]): Promise<Process[]> {
  return readEach(all, async (each) => {
    const env = await environmentOf(each.pid);
    return env(MARK_VARIABLE) === mark ? each : undefined;
  });
}

/** Looks again after each round, since a process may have started another before it died. */
async function killUntilNoneLeft(find: () => Promise<number[]>): Promise<void> {
  await pollUntil(async () => {
    const found = await find();
    for (const pid of found) sendSignal(pid, "SIGKILL");
    return found.length === 0;
  }, TIME.close);
}

/** Whether the condition came true in time. */
async function pollUntil(condition: () => Promise<boolean>, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!(await condition())) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}
