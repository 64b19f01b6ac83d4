// Reads and signals the machine's processes. No read is synchronous: there may be thousands of
// processes, and reading the environment of one that is stuck waits for it.
import { execFile } from "node:child_process";
import { readFile } from "node:fs";
import { readdir, readlink } from "node:fs/promises";

export interface Process {
  pid: number;
  parent: number;
  group: number;
  session: number;
  /** In hundredths of a second since the machine started. */
  started: number;
}

/** A read that failed for want of a file descriptor would look like a process that has ended. */
const READS_AT_ONCE = 32;

/** The ids of all processes, or of those numbered above `after`. Empty except on Linux. */
export async function listProcessIds(after: number = 0): Promise<number[]> {
  if (process.platform !== "linux") return [];
  const names = await readdir("/proc").catch(() => []);
  return names.map(Number).filter((pid) => pid > after);
}

/** The living ones among those. */
export async function listProcesses(after?: number): Promise<Process[]> {
  return readEach(await listProcessIds(after), readProcess);
}

/** Maps a few processes at a time, and leaves out those for which `read` gives nothing. */
export async function readEach<Item, Result>(
  items: readonly Item[],
  read: (item: Item) => Promise<Result | undefined>,
): Promise<Result[]> {
  const results: (Result | undefined)[] = [];
  for (let at = 0; at < items.length; at += READS_AT_ONCE)
    results.push(...(await Promise.all(items.slice(at, at + READS_AT_ONCE).map(read))));
  return results.filter((result) => result !== undefined);
}

/** Nothing if the process has ended, even if its parent has not yet collected it. */
export async function readProcess(pid: number): Promise<Process | undefined> {
  const stat = await readProcFile(pid, "stat");
  // The fields follow the program's name, which may hold anything.
  const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 20);
  if (!state || state === "Z") return undefined;
  const [parent = 0, group = 0, session = 0] = fields.map(Number);
  return { pid, parent, group, session, started: Number(fields.at(-1)) };
}

export function commandLineOf(pid: number): Promise<string> {
  return readProcFile(pid, "cmdline");
}

/** Resolves with a function that gives a variable's value, or "". */
export async function environmentOf(pid: number): Promise<(name: string) => string> {
  const entries = (await readProcFile(pid, "environ")).split("\0");
  return (name) =>
    entries.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
}

/** Whether any of the three standard streams is a pipe or a socket. */
export async function isPiped(pid: number): Promise<boolean> {
  const targets = await Promise.all(
    [0, 1, 2].map((stream) => readlink(`/proc/${pid}/fd/${stream}`).catch(() => "")),
  );
  return targets.some((target) => /^(pipe|socket):/.test(target));
}

/** Whether there was such a process, or with a negative id such a group. The signal 0 only asks that. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** The lines that a system program such as `ps` prints. If it cannot be run, there are none. */
export function outputLines(command: string, args: string[]): Promise<string[]> {
  return new Promise((resolve) => {
    execFile(command, args, { windowsHide: true, maxBuffer: Infinity }, (_, stdout) =>
      resolve(stdout.split("\n").filter(Boolean)),
    );
  });
}

/** Empty if the process has ended or is another user's. The `readFile` of `fs/promises` is slower. */
function readProcFile(pid: number, name: string): Promise<string> {
  return new Promise((resolve) => {
    readFile(`/proc/${pid}/${name}`, "utf8", (error, text) => resolve(error ? "" : text));
  });
}
