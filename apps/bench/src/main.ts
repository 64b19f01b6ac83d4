// `pnpm bench [word]`: prints a Markdown table of the workloads whose name holds the word.
import { cpus } from "node:os";
import { lookups } from "./lookups.ts";
import { SUPERVISION } from "./supervision.ts";
import { HEADER, lookupLines, turnLines } from "./table.ts";
import { WORKLOADS } from "./workloads.ts";

const all = [...WORKLOADS, ...SUPERVISION, lookups(1_000_000)];
const chosen = all.filter(({ name }) => name.includes(process.argv[2] ?? ""));
if (chosen.length === 0) {
  console.error(`No such workload. There are: ${all.map(({ name }) => name).join("; ")}.`);
  process.exit(2);
}

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}. The model is scripted.\n`,
);
console.log(HEADER);
for (const work of chosen)
  console.log((await ("reads" in work ? lookupLines(work) : turnLines(work))).join("\n"));
