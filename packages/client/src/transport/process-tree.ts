// What a spawned server starts. Codex puts each MCP server in a process group of its own and each
// command in a session of its own, so signalling the server's group reaches neither.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { TIME } from "../budgets.ts";

/** Every command inherits this variable, by which it is known once its parent is dead. */
export const MARK_VARIABLE = "CODEX_HARNESS_SERVER";

/** The server leads a session and a group, both numbered `pid`. */
export interface ProcessTree {
  pid: number;
  mark: string;
}

interface Process {
  pid: number;
  parent: number;
  group: number;
  session: number;
  /** In hundredths of a second since the machine started. */
  started: number;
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
const NOTIFICATION = '"type":"agent-turn-complete"';
const SANDBOX = /^(codex-linux-sandbox|bwrap)\b/;

/**
 * Asks the server's MCP servers to exit, as it is about to. Codex waits a flat 2 s for those that it
 * stops itself, and 0.5 s for those that have gone already.
 */
export async function dismissHelpers({ pid }: ProcessTree): Promise<void> {
  const helpers = (): Process[] =>
    withoutNotifiers(pid, listProcesses(pid)).filter(
      ({ session, group }) => session === pid && group !== pid,
    );
  const running = helpers();
  if (running.length === 0) return;
  for (const helper of running) signal(helper.pid, "SIGTERM");
  await until(() => helpers().length === 0, TIME.helpers);
}

/** Kills a server that is still running, with all that is under it but the user's `notify` program. */
export function killTree({ pid }: ProcessTree): void {
  if (process.platform === "win32") return void run("taskkill", ["/pid", `${pid}`, "/t", "/f"]);
  const doomed = withDescendants([pid], withoutNotifiers(pid, listProcesses()));
  killGroup(pid);
  for (const each of doomed) signal(each, "SIGKILL");
}

/** Interrupted while its sandbox is being set up, a command escapes Codex and runs on. */
export async function killStrays(tree: ProcessTree, strays: Strays): Promise<void> {
  const killSome = (): boolean => {
    const all = listProcesses();
    const ourStart = all.find(({ pid }) => pid === process.pid)?.started ?? Infinity;
    const turnStart = ourStart + (strays.since - performance.timeOrigin) / 10;
    const commands = all.flatMap(({ pid, started }) => {
      const env = environmentOf(pid);
      const ours =
        env(MARK_VARIABLE) === tree.mark && strays.threadIds.includes(env("CODEX_THREAD_ID"));
      return ours ? { pid, started, callId: env("CODEX_TOOL_CALL_ID") } : [];
    });
    // What an earlier turn detached may have new children.
    const older = new Set(
      commands.flatMap(({ started, callId }) => (started < turnStart ? callId : [])),
    );
    const left = commands.filter(
      ({ callId }) => callId && !older.has(callId) && !strays.isKnown(callId),
    );
    for (const { pid } of left) signal(pid, "SIGKILL");
    return left.length === 0;
  };
  await until(killSome, TIME.close);
}

/** Kills what a server that has exited left behind. One that exited in good order saw to its commands and MCP servers. */
export async function sweep(tree: ProcessTree, crashed: boolean): Promise<void> {
  if (process.platform === "win32") return;
  killGroup(tree.pid);
  if (!crashed) return;
  const killLeftovers = (): boolean => {
    const all = withoutNotifiers(tree.pid, listProcesses());
    const left = [
      ...all.filter(({ session }) => session === tree.pid).map(({ pid }) => pid),
      ...orphanedCommands(tree, all),
    ];
    for (const pid of left) signal(pid, "SIGKILL");
    return left.length === 0;
  };
  await until(killLeftovers, TIME.close);
  // A command's shell dies with the server, but a moment later. Until then it looks detached.
  const allGone = await until(
    () => !withoutNotifiers(tree.pid, listProcesses()).some(hasMark(tree)),
    TIME.helpers,
  );
  if (!allGone) await until(killLeftovers, TIME.close);
}

/** Kills the server's process group, in which Codex also runs the user's `notify` program. */
function killGroup(server: number): void {
  if (!signal(-server, 0)) return;
  if (process.platform !== "linux") {
    const members = run("ps", ["-xww", "-o", "pgid=,command="])
      .split("\n")
      .filter((line) => Number.parseInt(line) === server);
    if (!members.some((line) => line.includes(NOTIFICATION))) signal(-server, "SIGKILL");
    return;
  }
  const all = listProcesses();
  const others = withoutNotifiers(server, all);
  if (others.length === all.length) signal(-server, "SIGKILL");
  else for (const { pid, group } of others) if (group === server) signal(pid, "SIGKILL");
}

/**
 * Leaves out the user's `notify` program and its children, which finish after `codex exec` too. One
 * that has replaced itself, or put its work in the background, has lost Codex's argument. It is then
 * known by its streams: Codex reads the output of everything else that it runs in its own group.
 */
function withoutNotifiers(server: number, all: Process[]): Process[] {
  const members = all.filter(({ pid, group }) => group === server && pid !== server);
  const memberIds = new Set(members.map(({ pid }) => pid));
  const notifiers = all.filter(
    ({ pid, parent, session }) =>
      session === server &&
      (read(`/proc/${pid}/cmdline`).includes(NOTIFICATION) ||
        (memberIds.has(pid) && !memberIds.has(parent) && !isPiped(pid))),
  );
  const spared = withDescendants(
    notifiers.map(({ pid }) => pid),
    all,
  );
  return all.filter(({ pid }) => !spared.has(pid));
}

function isPiped(pid: number): boolean {
  return [0, 1, 2].some((stream) =>
    /^(pipe|socket):/.test(unlessGone(() => readlinkSync(`/proc/${pid}/fd/${stream}`))),
  );
}

function withDescendants(roots: number[], all: Process[]): Set<number> {
  const found = new Set(roots);
  // A set visits what is added to it meanwhile.
  for (const each of found)
    for (const child of all) if (child.parent === each) found.add(child.pid);
  return found;
}

/** A session whose leader outlives the server was detached on purpose, and is spared, unless it is a sandbox. */
function orphanedCommands(tree: ProcessTree, all: Process[]): number[] {
  if (process.platform === "darwin") {
    return run("ps", ["-xEww", "-o", "pid=,pgid=,command="])
      .split("\n")
      .filter((line) => line.includes(`${MARK_VARIABLE}=${tree.mark}`))
      .map((line) => line.trim().split(/\s+/, 2).map(Number))
      .flatMap(([pid, group]) => (pid && group !== tree.pid ? pid : []));
  }
  const living = new Set(all.map(({ pid }) => pid));
  return all
    .filter(hasMark(tree))
    .filter(
      ({ pid, session }) => !living.has(session) || SANDBOX.test(read(`/proc/${pid}/cmdline`)),
    )
    .map(({ pid }) => pid);
}

function hasMark({ mark }: ProcessTree): (process: Process) => boolean {
  return ({ pid }) => environmentOf(pid)(MARK_VARIABLE) === mark;
}

function environmentOf(pid: number): (name: string) => string {
  const entries = read(`/proc/${pid}/environ`).split("\0");
  return (name) =>
    entries.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
}

/** The living processes, or for speed only those numbered above `after`. Only Linux tells their sessions. */
function listProcesses(after: number = 0): Process[] {
  if (process.platform !== "linux") return [];
  return readdirSync("/proc")
    .filter((name) => Number(name) > after)
    .flatMap((name) => {
      const stat = read(`/proc/${name}/stat`);
      // The fields follow the program's name, which may hold anything.
      const [state, ...ids] = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 20);
      const [parent = 0, group = 0, session = 0] = ids.map(Number);
      const started = Number(ids.at(-1));
      return !state || state === "Z"
        ? []
        : [{ pid: Number(name), parent, group, session, started }];
    });
}

async function until(condition: () => boolean, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!condition()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Any process may be gone by the time that it is read or signalled. */
function unlessGone(action: () => string | boolean): string {
  try {
    return String(action());
  } catch {
    return "";
  }
}

function read(path: string): string {
  return unlessGone(() => readFileSync(path, "utf8"));
}

/** Whether there was such a process or group. The signal 0 only asks that. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  return unlessGone(() => process.kill(pid, name)) !== "";
}

function run(command: string, args: string[]): string {
  return unlessGone(() =>
    execFileSync(command, args, { encoding: "utf8", windowsHide: true, maxBuffer: Infinity }),
  );
}
