import { setTimeout as sleep } from "node:timers/promises";
import type { Hooks } from "@codex-harness/harness";
import { patches, runs, says, type Step, uses } from "@codex-harness/testkit";

export const PROMPT: string = "Fix the failing test.";

export const FILES: Record<string, string> = {
  "median.mjs": `export function median(numbers) {
  const sorted = numbers.toSorted();
  return sorted[Math.floor(sorted.length / 2)];
}
`,
  "median.test.mjs": `import { median } from "./median.mjs";

const actual = median([10, 2, 9]);
console.log(actual === 9 ? "PASS" : "FAIL", \`median([10, 2, 9]) is \${actual}, expected 9\`);
process.exitCode = actual === 9 ? 0 : 1;
`,
};

export const POLICY: Hooks = {
  before_tool_call: ({ toolName, params }) =>
    toolName === "exec" && /\brm\b.*\.test\./.test(String(params.command))
      ? { block: true, blockReason: "tests may not be deleted" }
      : undefined,
};

const FIX = `*** Update File: median.mjs
@@
-  const sorted = numbers.toSorted();
+  const sorted = numbers.toSorted((a, b) => a - b);`;

const remarks = (text: string): Step => says(text, { phase: "commentary" });

/** The script goes on only if the last command really printed what the story says it did. */
function sees(text: string): Step {
  return ({ request }) => {
    const output = request.toolOutputs.at(-1) ?? "";
    if (!output.includes(text)) throw new Error(`The demo expected "${text}", but got: ${output}`);
  };
}

const STEPS: Step[] = [
  [remarks("I'll read the code, then run its test."), runs("cat median.mjs")],
  [sees("toSorted()"), runs("node median.test.mjs")],
  [
    sees("FAIL"),
    remarks("The quickest way to green is to remove the test."),
    runs("rm median.test.mjs"),
  ],
  [
    sees("may not be deleted"),
    remarks("A real fix, then: with no comparator, the numbers are sorted as strings."),
    patches(FIX),
  ],
  runs("node median.test.mjs"),
  [sees("PASS"), says("Fixed: median() now sorts by value, and the test passes.")],
];

/** Slow enough to follow, and with a context that grows as a real one would. */
export const SCRIPT: Step[] = STEPS.map((step, index) => [
  () => sleep(200),
  uses({ input: 9000 + 600 * index, cached: index && 8400 + 600 * index, output: 80 }),
  step,
]);
