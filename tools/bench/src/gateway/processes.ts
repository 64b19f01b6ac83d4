// A process and all below it, from Linux's /proc.
import { globSync, readFileSync } from "node:fs";

const MS_PER_TICK = 10;

export interface Process {
  name: string;
  /** Its own, and that of its children that have ended. */
  cpuMs: number;
}

export function processTree(root: number | undefined): Process[] {
  const all = globSync("/proc/[0-9]*/stat").flatMap(readStat);
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

export function cpuMsOf(root: number | undefined): number {
  return processTree(root).reduce((sum, { cpuMs }) => sum + cpuMs, 0);
}

function readStat(path: string): (Process & { pid: number; parent: number })[] {
  try {
    const [, pid, name = "", rest = ""] =
      /^(\d+) \((.*)\) (.*)/s.exec(readFileSync(path, "utf8")) ?? [];
    const fields = rest.split(" ").map(Number);
    const ticks = fields.slice(11, 15).reduce((sum, each) => sum + each);
    return [{ name, pid: Number(pid), parent: fields[1] ?? 0, cpuMs: ticks * MS_PER_TICK }];
  } catch {
    // It has just ended.
    return [];
  }
}
