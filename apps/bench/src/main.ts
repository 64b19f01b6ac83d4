// `pnpm bench [word]`: prints a Markdown table of the workloads whose name holds the word.
import { cpus } from "node:os";
import { measure } from "./measure.ts";
import { WORKLOADS } from "./workloads.ts";

const chosen = WORKLOADS.filter(({ name }) => name.includes(process.argv[2] ?? ""));
if (chosen.length === 0) {
  console.error(`No such workload. There are: ${WORKLOADS.map(({ name }) => name).join("; ")}.`);
  process.exit(2);
}

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}. The model is scripted.\n`,
);
console.log("| work | through | median ms | quartiles | ratio | goal |\n|---|---|---|---|---|---|");
for (const workload of chosen) {
  const { name, goal, hooksPerTurn } = workload;
  for (const [index, { contender, quartiles, ratio, excess }] of (
    await measure(workload)
  ).entries()) {
    const [low, median, high] = quartiles.map((ms) => ms.toFixed(1));
    const hooks = hooksPerTurn?.[index];
    const perHook = hooks ? `, ${(excess / hooks).toFixed(1)} ms a hook` : "";
    const verdict = index === 0 || !goal ? "" : `${goal}x, ${ratio <= goal ? "met" : "MISSED"}`;
    console.log(
      `| ${name} | ${contender} | ${median} | ${low} to ${high} | ${ratio.toFixed(2)}x${perHook} | ${verdict} |`,
    );
  }
}
