// The built CLI as a new process, from its start to its exit.
import { execFile } from "node:child_process";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findCodex } from "@codex-harness/client";
import { says, scratchCodex } from "@codex-harness/testkit";
import { build } from "tsup";
import { quartilesOf } from "./quartiles.ts";
import { judged, type Row, type Section } from "./table.ts";

export const MAIN: string = join(import.meta.dirname, "../../../apps/cli/dist/main.js");
const RUNS = 30;
/** The first run creates the Codex home's databases and the state folder. */
const WARM_UP_RUNS = 2;

interface Lane {
  through: string;
  /** Node's arguments. */
  args: string[];
  prints: string;
}

const execute = promisify(execFile);

export const CLI_SECTIONS: Section[] = [
  {
    name: "CLI --help",
    rows: () =>
      race(60, [
        { through: "node -e 0", args: ["-e", "0"], prints: "" },
        { through: "CLI", args: [MAIN, "--help"], prints: "Usage:" },
      ]),
  },
  {
    name: "CLI cold run",
    async rows() {
      await using folder = await mkdtempDisposable(join(tmpdir(), "codex-harness-bench-"));
      // Built too, so that the floor does not pay for stripping types.
      const entry = [join(import.meta.dirname, "bare-run.ts")];
      await build({
        entry,
        outDir: folder.path,
        config: false,
        silent: true,
        format: "esm",
        target: "node24",
        outExtension: () => ({ js: ".mjs" }),
      });
      const bare = [join(folder.path, "bare-run.mjs"), findCodex(import.meta.url) ?? "codex", "Go"];
      return await race(150, [
        { through: "bare client script", args: bare, prints: "Done" },
        { through: "CLI", args: [MAIN, "run", "Go"], prints: "Done" },
      ]);
    },
  },
];

/** The first lane is the floor, which the second may exceed by `goalMs`. */
async function race(goalMs: number, lanes: [Lane, Lane]): Promise<Row[]> {
  await using resources = new AsyncDisposableStack();
  const timers = await Promise.all(lanes.map((lane) => timerOf(lane, resources)));
  for (let run = 0; run < WARM_UP_RUNS + RUNS; run++)
    for (const { time } of run % 2 ? timers : timers.toReversed()) await time();

  const floor = quartilesOf(timers[0]?.times.slice(WARM_UP_RUNS) ?? [])[1];
  return timers.map(({ through, times }, index) => {
    const quartiles = quartilesOf(times.slice(WARM_UP_RUNS));
    const excess = quartiles[1] - floor;
    const comparison = {
      ratio: `${(quartiles[1] / floor).toFixed(2)}x`,
      verdict: judged(`+${goalMs} ms`, excess <= goalMs),
      note: `${excess.toFixed(0)} ms more`,
    };
    return { through, quartiles, ...(index > 0 && comparison) };
  });
}

async function timerOf(
  { through, args, prints }: Lane,
  resources: AsyncDisposableStack,
): Promise<{ through: string; times: number[]; time(): Promise<void> }> {
  const { root, cwd, env: codexEnv, model } = resources.use(await scratchCodex());
  model.otherwise(says("Done"));
  const env = { PATH: process.env.PATH, ...codexEnv, CODEX_HARNESS_HOME: join(root, "state") };
  const times: number[] = [];
  async function time(): Promise<void> {
    const start = performance.now();
    const running = execute(process.execPath, args, { cwd, env });
    // The CLI would wait for input on an open pipe.
    running.child.stdin?.end();
    const { stdout } = await running;
    times.push(performance.now() - start);
    if (!stdout.startsWith(prints)) throw new Error(`${through} printed: ${stdout}`);
  }
  return { through, times, time };
}
