import { parseArgs } from "node:util";
import { Conductor } from "./conductor.ts";
import { type Guard, GUARDS } from "./guards.ts";
import { calmPlan, chaosPlan, type Shape } from "./plan.ts";

const USAGE = `pnpm chaos [--heap] [--seed N] [--turns N] [--sessions N] [--break ${Object.keys(GUARDS).join("|")}]`;
const MOST_HEAP_GROWTH = 10e6;
/** Turns before the heap is first weighed, so that every module has been loaded. */
const WARM_UP = 40;

const { values } = parseArgs({
  options: {
    heap: { type: "boolean", default: false },
    seed: { type: "string", default: "1" },
    turns: { type: "string" },
    sessions: { type: "string", default: "50" },
    break: { type: "string" },
  },
});
const shape: Shape = {
  seed: Number(values.seed),
  turns: Number(values.turns ?? (values.heap ? 10_000 : 2_000)),
  sessions: Number(values.sessions),
  faultRate: 0.06,
};
const counts = [shape.seed, shape.turns, shape.sessions];
if (
  !counts.every((n) => Number.isInteger(n) && n > 0) ||
  (values.break && !(values.break in GUARDS))
) {
  console.error(`Usage: ${USAGE}`);
  process.exit(2);
}

await using conductor = await Conductor.start(values.break as Guard | undefined);
for (const signal of ["SIGINT", "SIGTERM"])
  process.once(
    signal,
    () => void conductor[Symbol.asyncDispose]().finally(() => process.exit(130)),
  );
const { ledger } = conductor;
let reported = 0;
let played = 0;
function showViolations(): void {
  for (const violation of ledger.violations.slice(reported)) console.log(`VIOLATION ${violation}`);
  reported = ledger.violations.length;
}
function progress(): void {
  showViolations();
  if (++played % 250 === 0) console.log(`${played} turns`);
}

if (values.heap) {
  const plans = calmPlan({ ...shape, turns: shape.turns + WARM_UP });
  await conductor.play(plans.slice(0, WARM_UP));
  const before = await conductor.weigh();
  await conductor.play(plans.slice(WARM_UP), progress);
  const after = await conductor.weigh();
  const [from, to] = [before, after].map((bytes) => (bytes / 1e6).toFixed(1));
  console.log(`Heap after collection: ${from} MB, and ${to} MB after ${shape.turns} turns.`);
  ledger.require(after - before < MOST_HEAP_GROWTH, "The heap grew by 10 MB or more.");
} else await conductor.play(chaosPlan(shape), progress);
await conductor.finish();
showViolations();

for (const what of Object.keys(ledger.tally).toSorted())
  console.log(`${String(ledger.tally[what]).padStart(6)}  ${what}`);
console.log(
  `Seed ${shape.seed}: ${ledger.entries.length} turns on ${shape.sessions} sessions, ${ledger.violations.length} violation(s).`,
);
process.exitCode = ledger.violations.length > 0 ? 1 : 0;
