import type { Quartiles } from "./quartiles.ts";

/** One piece of work, with a row for each way of doing it. */
export interface Section {
  name: string;
  rows(): Row[] | Promise<Row[]>;
}

export interface Row {
  through: string;
  quartiles: Quartiles;
  /** By default `ms`. */
  unit?: string | undefined;
  ratio?: string | undefined;
  verdict?: string | undefined;
  note?: string | undefined;
}

export const HEADER: string =
  "| work | through | median | quartiles | ratio | goal | note |\n|---|---|---|---|---|---|---|";

export async function linesOf(section: Section): Promise<string[]> {
  return (await section.rows()).map(
    ({ through, quartiles, unit = "ms", ratio, verdict, note }, index) => {
      const [low, median, high] = quartiles.map(rounded);
      const spread = low === high ? "" : `${low} to ${high}`;
      const work = index === 0 ? section.name : "";
      return `| ${[work, through, `${median} ${unit}`.trim(), spread, ratio, verdict, note].join(" | ")} |`;
    },
  );
}

export function judged(goal: string, met: boolean): string {
  return `${goal}, ${met ? "met" : "MISSED"}`;
}

export function atMost(ratio: number, goal?: number): Pick<Row, "ratio" | "verdict"> {
  return {
    ratio: `${ratio.toFixed(2)}x`,
    verdict: goal ? judged(`${goal}x`, ratio <= goal) : undefined,
  };
}

function rounded(figure: number): string {
  return figure.toLocaleString(
    "en",
    figure < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}
