import { type Lookups, measureLookups } from "./lookups.ts";
import { measure, type Workload } from "./measure.ts";
import type { Quartiles } from "./quartiles.ts";

export const HEADER: string =
  "| work | through | median ms | quartiles | ratio | goal |\n|---|---|---|---|---|---|";

export async function turnLines(workload: Workload): Promise<string[]> {
  const { name, goal, hooksPerTurn } = workload;
  return (await measure(workload)).map(({ contender, quartiles, ratio, excess }, index) => {
    const hooks = hooksPerTurn?.[index];
    const perHook = hooks ? `, ${(excess / hooks).toFixed(1)} ms a hook` : "";
    const verdict = index === 0 || !goal ? "" : judged(`${goal}x`, ratio <= goal);
    return line(name, contender, ...times(quartiles), `${ratio.toFixed(2)}x${perHook}`, verdict);
  });
}

export async function lookupLines(lookups: Lookups): Promise<string[]> {
  const { name, goalMs } = lookups;
  return (await measureLookups(lookups)).map(({ read, quartiles }) =>
    line(name, read, ...times(quartiles), "", judged(`${goalMs} ms`, quartiles[1] < goalMs)),
  );
}

function times([low, median, high]: Quartiles): string[] {
  const digits = median < 10 ? 2 : 1;
  return [median.toFixed(digits), `${low.toFixed(digits)} to ${high.toFixed(digits)}`];
}

function judged(goal: string, met: boolean): string {
  return `${goal}, ${met ? "met" : "MISSED"}`;
}

function line(...cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}
