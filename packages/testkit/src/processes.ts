import { readdirSync, readFileSync } from "node:fs";
import type { ScratchCodex } from "./scratch-codex.ts";

export interface ScratchProcess {
  pid: number;
  parent: number;
  command: string;
}

/**
 * The living processes that were started on this scratch home: servers, commands and MCP servers. They
 * are known by their `HOME`, so no other process is ever among them. Linux only.
 */
export function processesOf({ root }: Pick<ScratchCodex, "root">): ScratchProcess[] {
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid > 0 && pid !== process.pid)
    .flatMap((pid) => {
      const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
      try {
        if (!read("environ").split("\0").includes(`HOME=${root}`)) return [];
        const parent = Number(/^PPid:\s*(\d+)/m.exec(read("status"))?.[1]);
        return [{ pid, parent, command: read("cmdline").replaceAll("\0", " ").trim() }];
      } catch {
        return []; // It has just gone, or is another user's.
      }
    });
}
