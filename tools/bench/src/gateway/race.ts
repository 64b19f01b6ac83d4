// Runs the same work in each gateway, interleaved, and gives what we add to the floor as a share of what the official plugin adds.
import { setTimeout as sleep } from "node:timers/promises";
import type { Gateway } from "@codex-harness/gateway-rig";
import { type Quartiles, quartilesOf } from "../quartiles.ts";
import { judged, type Row } from "../table.ts";
import { type Lane, LANE_NAMES } from "./lanes.ts";
import { DONE } from "./model.ts";
import { cpuMsOf } from "./processes.ts";

export type Gateways = Record<Lane, Gateway>;

export interface Race {
  runs: number;
  /** Our share may be at most 1 in this many. */
  goal?: number;
  /** Untimed, before each run. */
  prepare?(gateway: Gateway, run: number): Promise<unknown>;
  run(gateway: Gateway, run: number): Promise<unknown>;
}

const QUIET_MS = 60;
const LABELS: Record<Lane, string> = {
  floor: "floor",
  official: "@openclaw/codex",
  ours: "our plugin",
};

export async function ask(gateway: Gateway, session: string, prompt: string): Promise<void> {
  const { text } = await gateway.chat(`agent:main:${session}`, prompt);
  if (text !== DONE)
    throw new Error(`A gateway answered "${prompt}" with: ${text}\n${gateway.log.slice(-3000)}`);
}

export async function race(gateways: Gateways, work: Race): Promise<Row[]> {
  const [wall, cpu] = [byLane((): number[] => []), byLane((): number[] => [])];
  const order = [...LANE_NAMES];
  for (let run = 0; run < work.runs; run++) {
    order.push(...order.splice(0, 1));
    for (const lane of order) {
      const gateway = gateways[lane];
      await work.prepare?.(gateway, run);
      const [cpuBefore, start] = [cpuMsOf(gateway.pid), performance.now()];
      await work.run(gateway, run);
      wall[lane].push(performance.now() - start);
      cpu[lane].push((await cpuOnceQuiet(gateway)) - cpuBefore);
    }
  }
  const cpuMs = byLane((lane) => quartilesOf(cpu[lane])[1]);
  const notes = byLane((lane) => `CPU ${cpuMs[lane].toLocaleString("en")} ms`);
  notes.ours += `, share ${shareOf(cpuMs).toFixed(2)}`;
  return compare(
    byLane((lane) => quartilesOf(wall[lane])),
    { goal: work.goal, notes },
  );
}

/** A gateway works on after its reply. That is its own cost, and must not slow the next lane. */
async function cpuOnceQuiet({ pid }: Gateway): Promise<number> {
  let [before, now] = [-1, cpuMsOf(pid)];
  while (now - before > 10) {
    await sleep(QUIET_MS);
    [before, now] = [now, cpuMsOf(pid)];
  }
  return now;
}

export function compare(
  figures: Record<Lane, Quartiles>,
  { goal, unit, notes }: { goal?: number | undefined; unit?: string; notes?: Record<Lane, string> },
): Row[] {
  const share = shareOf(byLane((lane) => figures[lane][1]));
  return LANE_NAMES.map((lane) => ({
    through: LABELS[lane],
    quartiles: figures[lane],
    unit,
    note: notes?.[lane],
    ...(lane === "ours" && {
      ratio: `share ${share.toFixed(3)}`,
      verdict: goal ? judged(`1/${goal}`, share <= 1 / goal) : undefined,
    }),
  }));
}

export function byLane<T>(valueOf: (lane: Lane) => T): Record<Lane, T> {
  return Object.fromEntries(LANE_NAMES.map((lane) => [lane, valueOf(lane)])) as Record<Lane, T>;
}

function shareOf({ floor, official, ours }: Record<Lane, number>): number {
  return (ours - floor) / (official - floor);
}
