import { ACTIVITY_NAMES, duration } from "@codex-harness/commands";
import type { TracedTurn } from "@codex-harness/trajectory";
import { html } from "hono/html";

export type Markup = ReturnType<typeof html>;

/** Its place on a time axis from 0 to 1, and its value. */
type Point = [at: number, value: number];

export const tokens: (count: number) => string = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

export function shareBar(turns: TracedTurn[]): Markup {
  const shares = Object.entries(ACTIVITY_NAMES)
    .map(([kind, name]) => ({
      kind,
      name,
      ms: turns.reduce((sum, { time }) => sum + time[kind as keyof typeof time], 0),
    }))
    .filter(({ ms }) => ms > 0);
  return html`<div class="shares">
      ${shares.map(({ kind, ms }) => html`<i class="${kind}" style="flex:${ms}"></i>`)}
    </div>
    <ul class="legend">
      ${shares.map(({ kind, name, ms }) => html`<li class="${kind}">${name} <b>${duration(ms)}</b></li>`)}
    </ul>`;
}

/** Tokens and context over the turns laid end to end, without the pauses between them. */
export function usageCharts(turns: TracedTurn[]): Markup {
  const whole = turns.reduce((sum, { start, end }) => sum + end - start, 0) || 1;
  const [used, context]: [Point[], Point[]] = [[[0, 0]], []];
  const starts: number[] = [];
  let [elapsed, total, cached] = [0, 0, 0];
  let fullest: TracedTurn["usage"] | undefined;
  for (const turn of turns) {
    starts.push(elapsed / whole);
    for (const { time, usage } of turn.samples) {
      const at = (elapsed + time - turn.start) / whole;
      used.push([at, total + usage.totalTokens]);
      context.push([at, usage.contextTokens]);
      if (usage.contextTokens > (fullest?.contextTokens ?? 0)) fullest = usage;
    }
    elapsed += turn.end - turn.start;
    total += turn.usage.totalTokens;
    cached += turn.usage.cachedInputTokens;
  }
  const { contextTokens: peak = 0, contextWindow: window } = fullest ?? {};
  const fill = window ? `${Math.ceil((100 * peak) / window)}% of ${tokens(window)}` : tokens(peak);
  const rules = starts.length > 40 ? [] : starts.slice(1);
  return html`<figure>
      <figcaption>Tokens <b>${tokens(total)}, ${tokens(cached)} cached</b></figcaption>
      ${stepChart("Tokens used over time", used, rules)}
    </figure>
    <figure>
      <figcaption>Context <b>peak ${fill}</b></figcaption>
      ${stepChart("Context fill over time", context, rules)}
    </figure>`;
}

/** From zero to the greatest value. `rules` are places for upright lines. */
export function stepChart(name: string, points: Point[], rules: number[] = []): Markup {
  const top = points.reduce((most, [, value]) => Math.max(most, value), 1);
  const x = (at: number): string => (at * 1000).toFixed(2);
  const y = (value: number): string => (100 - (96 * value) / top).toFixed(1);
  const steps = points.map(([at, value]) => `H${x(at)}V${y(value)}`);
  const line = `M0 ${y(points[0]?.[1] ?? 0)}${steps.join("")}H1000`;
  return html`<svg
    role="img"
    aria-label="${name}"
    viewBox="0 0 1000 100"
    preserveAspectRatio="none"
  >
    <path class="rule" d="${rules.map((at) => `M${x(at)} 0V100`).join("")}" />
    <path class="area" d="${line}V100H0Z" />
    <path class="line" d="${line}" />
  </svg>`;
}
