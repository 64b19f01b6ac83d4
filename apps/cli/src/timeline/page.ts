// The timeline as one page. Every value goes through `html`, which escapes it.
import { hash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { duration } from "@codex-harness/commands";
import type { Span, TracedTurn } from "@codex-harness/trajectory";
import { html, raw } from "hono/html";
import { writeNamedFile } from "../files.ts";
import { enliven, type PageEvent } from "./browser-script.ts";
import { type Markup, shareBar, usageCharts } from "./charts.ts";
import { STYLE } from "./style.ts";
import { turnCard } from "./turn-card.ts";

/** Resolves with the page's address. */
export async function writeTimeline(
  path: string,
  session: string,
  turns: TracedTurn[],
): Promise<string> {
  await writeNamedFile(path, "timeline", String(await page(session, turns)));
  return pathToFileURL(path).href;
}

function page(session: string, turns: TracedTurn[]): Markup {
  const spans: Span[] = [];
  const cards = turns.map((turn, index) => turnCard(turn, index + 1, spans));
  const events = spans.map(({ label, start, end, problem, details }): PageEvent => ({
    label,
    start,
    facts: [end > start && duration(end - start), problem].filter(Boolean).join(" · "),
    details: Object.entries(details).filter(([, text]) => text),
  }));
  const data = JSON.stringify(events).replaceAll("<", "\\u003c");
  const script = `(${enliven.toString()})()`;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", script, "base64")}'`;
  const time = turns.reduce((sum, { start, end }) => sum + end - start, 0);
  const count = (n: number, noun: string): string =>
    `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <title>${session} · timeline</title>
        ${raw(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <h1>${session}</h1>
          <p>
            ${count(turns.length, "turn")} · ${count(spans.length, "event")} · ${duration(time)}
          </p>
          <output id="found"></output>
          <input id="find" type="search" placeholder="Find an event" aria-label="Find an event" />
        </header>
        <main>
          <section class="overview">
            <figure>
              <figcaption>Where the time went</figcaption>
              ${shareBar(turns)}
            </figure>
            ${usageCharts(turns)}
          </section>
          ${cards}
        </main>
        <aside id="detail" aria-live="polite">
          <p class="hint">
            Click an event for its detail. ← and → step through them. Ctrl and the wheel zoom.
          </p>
        </aside>
        ${raw(`<script type="application/json" id="events">${data}</script><script>${script}</script>`)}
      </body>
    </html>`;
}
