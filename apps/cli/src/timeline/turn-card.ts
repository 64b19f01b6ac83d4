import { ACTIVITY_NAMES, contextFill, duration } from "@codex-harness/commands";
import type { Span, TracedTurn } from "@codex-harness/trajectory";
import { html } from "hono/html";
import { type Markup, stepChart, tokens } from "./charts.ts";

const { other: _, ...ACTIVITY_LANES } = ACTIVITY_NAMES;
const LANES = { message: "messages", ...ACTIVITY_LANES };
/** Spans that overlap get a row each, up to this many. */
const MOST_ROWS = 8;
const LABEL_LENGTH = 120;
/** The most of a turn's width that a label may take beside its bar. */
const LABEL_SHARE = 0.3;

/** Adds the turn's spans to `listed`, where the page's script finds each by its index. */
export function turnCard(turn: TracedTurn, number: number, listed: Span[]): Markup {
  const { start, end, usage, status } = turn;
  const length = end - start || 1;
  const inOrder = withDescendants(turn.spans).toSorted((a, b) => a.start - b.start);
  const indexOf = new Map(inOrder.map((span) => [span, listed.push(span) - 1]));
  const percent = (ms: number): string => ((100 * ms) / length).toFixed(4);

  /** The button reaches past a short bar, up to `next` in its row, so that the label can be read. */
  function bar(span: Span, row: number, next: number): Markup {
    const text = [span.label, span.details.Text].filter(Boolean).join(": ").slice(0, LABEL_LENGTH);
    const reach =
      Math.max(span.end, Math.min(next, span.start + length * LABEL_SHARE)) - span.start;
    const filled = ((100 * (span.end - span.start)) / (reach || 1)).toFixed(4);
    const place = `left:${percent(span.start - start)}%;width:${percent(reach)}%;--row:${row};--filled:${filled}%`;
    const kind = span.problem ? `${span.kind} problem` : span.kind;
    // prettier-ignore
    return html`<button id="e${indexOf.get(span)}" class="${kind}" style="${place}" tabindex="-1">${text.toWellFormed()}</button>`;
  }

  const lanes = lanesOf(turn.spans).map(([name, spans]) => {
    const rows = rowsOf(spans);
    const height = rows.reduce((most, row) => Math.max(most, row + 1), 1);
    const content = [...Map.groupBy(spans, (_span, index) => rows[index] ?? 0)].flatMap(
      ([row, each]) => each.map((span, index) => bar(span, row, each[index + 1]?.start ?? end)),
    );
    return { name, height, content };
  });
  const context = turn.samples.map(({ time, usage }): [number, number] => [
    (time - start) / length,
    usage.contextTokens,
  ]);
  if (context.length > 1)
    lanes.push({ name: "context", height: 1, content: [stepChart("Context fill", context)] });
  const facts = [duration(end - start), `${tokens(usage.totalTokens)} tokens`, contextFill(usage)];

  return html`<article data-start="${start}" data-length="${length}">
    <div class="head">
      <h2>
        <span>${number}</span>
        ${turn.kind === "message" ? turn.prompt.slice(0, 300) : `(${turn.kind})`}
      </h2>
      <span class="status ${status}">${status}</span>
      <span class="facts">${facts.filter(Boolean).join(" · ")}</span>
      <span class="zoom"
        ><button data-zoom="0.5" aria-label="Zoom out">−</button
        ><button data-zoom="2" aria-label="Zoom in">+</button></span
      >
    </div>
    <div class="lanes">
      <div class="names">
        ${lanes.map(({ name, height }) => html`<div style="--rows:${height}">${name}</div>`)}
      </div>
      <div class="scroller" tabindex="0">
        <div class="track">
          <div class="axis"></div>
          ${lanes.map(({ height, content }) => html`<div class="lane" style="--rows:${height}">${content}</div>`)}
        </div>
      </div>
    </div>
    ${turn.reply && html`<p class="reply">${turn.reply.slice(0, 1000)}</p>`}
    ${turn.error && html`<p class="reply error">${turn.error}</p>`}
  </article>`;
}

function withDescendants(spans: Span[]): Span[] {
  return spans.flatMap((span) => [span, ...withDescendants(span.children ?? [])]);
}

/** A lane for each kind that occurs, and one for all that the sub-agents did. */
function lanesOf(spans: Span[]): [name: string, spans: Span[]][] {
  const byKind = Map.groupBy(spans, ({ kind }): string => kind);
  const delegated = spans.flatMap(({ children = [] }) => withDescendants(children));
  const lanes: [string, Span[]][] = [
    ...Object.entries(LANES).map(([kind, name]): [string, Span[]] => [
      name,
      byKind.get(kind) ?? [],
    ]),
    ["their work", delegated.toSorted((a, b) => a.start - b.start)],
  ];
  return lanes.filter(([, each]) => each.length > 0);
}

/** For each span, the first row that is free when it starts. */
function rowsOf(spans: Span[]): number[] {
  const busyUntil: number[] = [];
  return spans.map(({ start, end }, index) => {
    const free = busyUntil.findIndex((until) => until <= start);
    const row =
      free >= 0 ? free : busyUntil.length < MOST_ROWS ? busyUntil.length : index % MOST_ROWS;
    busyUntil[row] = end;
    return row;
  });
}
