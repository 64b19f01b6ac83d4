// `pnpm bench [pattern…]`: prints a Markdown table of the work whose name matches one of them.
import { cpus } from "node:os";
import { CLI_SECTIONS } from "./cli.ts";
import { gatewaySections } from "./gateway/sections.ts";
import { importTime } from "./import-time.ts";
import { lookups, lookupSection } from "./lookups.ts";
import { turnSection } from "./measure.ts";
import { SUPERVISION } from "./supervision.ts";
import { HEADER, linesOf } from "./table.ts";
import { TENFOLD } from "./tenfold.ts";
import { WORKLOADS } from "./workloads.ts";

await using resources = new AsyncDisposableStack();
const all = [
  importTime,
  ...CLI_SECTIONS,
  ...[...WORKLOADS, ...SUPERVISION].map(turnSection),
  ...TENFOLD,
  lookupSection(lookups(1_000_000)),
  ...gatewaySections(resources),
];
const words = process.argv.slice(2);
const chosen = all.filter(
  ({ name }) => words.length === 0 || words.some((word) => new RegExp(word).test(name)),
);
if (chosen.length === 0) {
  console.error(`No such work. There is: ${all.map(({ name }) => name).join("; ")}.`);
  process.exit(2);
}

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}. The model is scripted.\n`,
);
console.log(HEADER);
for (const section of chosen) console.log((await linesOf(section)).join("\n"));
