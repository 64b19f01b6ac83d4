export const STYLE: string = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #101216);
  --card: light-dark(#fff, #191c22);
  --rule: light-dark(#e2e5ea, #2b303a);
  --text: light-dark(#1c2028, #e4e7ec);
  --soft: light-dark(#5f6876, #98a1b0);
  --good: light-dark(#17743f, #5fd08f);
  --bad: light-dark(#c8242f, #ff7b80);
  --line: light-dark(#3d72e0, #6c9bff);
  --row-height: 26px;
  font: 14px/1.45 system-ui, sans-serif;
}
.message, .other { --hue: #8a94a6; }
.model { --hue: #4f86f7; }
.tool { --hue: #22a86b; }
.hook { --hue: #a468e8; }
.approval { --hue: #f0a818; }
.retry { --hue: #ee6a3b; }
.compaction { --hue: #18aec4; }
.subAgent { --hue: #e35fa8; }

* { box-sizing: border-box; margin: 0; }
body {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) clamp(280px, 26vw, 480px);
  height: 100dvh;
  background: var(--page);
  color: var(--text);
}
header {
  grid-column: 1 / -1;
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 4px 14px;
  padding: 12px 20px;
  background: var(--card);
  border-bottom: 1px solid var(--rule);
}
h1 { font-size: 18px; overflow-wrap: anywhere; }
header p { flex: auto; }
header p, output, .facts, .hint, .names, .axis, figcaption, h3 { color: var(--soft); }
input, .zoom button { font: inherit; color: inherit; background: var(--page); border: 1px solid var(--rule); border-radius: 6px; }
input { padding: 4px 10px; }
main { overflow: auto; padding: 16px 20px; }
figure, article { padding: 12px 14px; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }

.overview { display: flex; flex-wrap: wrap; gap: 12px; }
figure { flex: 1 1 230px; display: flex; flex-direction: column; gap: 8px; }
figure:first-child { flex: 1.5 1 300px; }
figcaption { display: flex; justify-content: space-between; gap: 8px; font-size: 13px; }
figcaption b, .legend b { color: var(--text); font-weight: 600; }
.shares { display: flex; gap: 2px; height: 14px; border-radius: 4px; overflow: hidden; }
.shares i { min-width: 2px; background: var(--hue); }
.legend { display: flex; flex-wrap: wrap; gap: 2px 12px; padding: 0; list-style: none; font-size: 12px; color: var(--soft); }
.legend li::before, aside h2::before {
  content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 3px; background: var(--hue);
}
svg { display: block; width: 100%; }
figure svg { flex: 1 1 56px; min-height: 0; }
.lane svg { height: 100%; padding: 3px 0; }
path { fill: none; vector-effect: non-scaling-stroke; }
.rule { stroke: var(--rule); }
.line { stroke: var(--line); stroke-width: 1.5; }
.area { fill: var(--line); opacity: 0.14; }

article { margin-top: 12px; content-visibility: auto; contain-intrinsic-size: auto 240px; }
.head { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; margin-bottom: 6px; }
.head h2 { flex: 1 1 180px; min-width: 0; font-size: 14px; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.head h2 span { margin-right: 4px; color: var(--soft); }
.status, .facts { font-size: 12px; }
.status { font-weight: 600; color: var(--bad); }
.status.completed { color: var(--good); }
.zoom button { width: 26px; height: 24px; margin-left: 4px; padding: 0; cursor: pointer; }
.lanes { display: grid; grid-template-columns: 84px minmax(0, 1fr); font-size: 12px; }
.names { padding-top: 20px; line-height: var(--row-height); }
.names div, .lane { height: calc(var(--rows) * var(--row-height)); border-top: 1px solid var(--rule); }
.scroller { overflow: auto hidden; }
.track { position: relative; padding-right: 4px; overflow: clip; }
.axis { height: 20px; font-size: 11px; }
.axis span { position: absolute; top: 0; bottom: 0; padding-left: 4px; white-space: nowrap; border-left: 1px solid var(--rule); }
.lane { position: relative; }
.lane button {
  position: absolute;
  top: calc(var(--row) * var(--row-height) + 3px);
  min-width: 4px;
  height: 19px;
  padding: 0;
  overflow: hidden;
  border: 0;
  border-radius: 3px;
  --fill: color-mix(in srgb, var(--hue) 34%, var(--card));
  background: linear-gradient(var(--fill) 0 0) 0 0 / var(--filled) 100% no-repeat;
  box-shadow: inset 3px 0 var(--hue);
  color: inherit;
  font: inherit;
  text-align: left;
  text-indent: 7px;
  text-overflow: ellipsis;
  white-space: nowrap;
  cursor: pointer;
}
.lane .problem { --hue: var(--bad); text-decoration: underline dotted; }
.lane button:hover { background-color: var(--page); }
.lane .selected { z-index: 1; outline: 1.5px solid var(--text); }
.finding .lane button:not(.match) { visibility: hidden; }
.reply { margin-top: 8px; white-space: pre-wrap; overflow-wrap: anywhere; max-height: 4.4em; overflow: auto; }
.error, .removed { color: var(--bad); }
.added { color: var(--good); }

aside { overflow: auto; padding: 16px; background: var(--card); border-left: 1px solid var(--rule); }
aside h2 { font-size: 14px; max-height: 4.4em; overflow: hidden; overflow-wrap: anywhere; }
h3 { margin: 14px 0 4px; font-size: 12px; font-weight: 600; }
pre { padding: 8px 10px; background: var(--page); border-radius: 6px; font: 12px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }

@media (max-width: 800px) {
  body { grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); }
  header, main { padding: 10px; }
  aside { max-height: 40dvh; padding: 10px; border-left: 0; border-top: 1px solid var(--rule); }
}
`;
