import { findCodex } from "@codex-harness/client";
import { type ScriptedModel, scratchCodex } from "@codex-harness/testkit";
import type { Contender, Target } from "./contender.ts";
import { type Quartiles, quartilesOf } from "./quartiles.ts";

export interface Workload {
  name: string;
  /** The first is the floor that the others are compared with. */
  contenders: Record<string, (target: Target) => Promise<Contender>>;
  /** The most that a contender may take, as a multiple of the floor. */
  goal?: number;
  /** How many hooks each contender relays, by which its time over the floor is divided. */
  hooksPerTurn?: number[];
  /** Fresh servers for each round, since two processes of one program can differ in speed. */
  rounds: number;
  turnsPerRound: number;
  script?(model: ScriptedModel): void;
  /** In place of the real Codex. */
  server?: Pick<Target, "command" | "args">;
  reply: string;
}

export interface Row {
  contender: string;
  quartiles: Quartiles;
  ratio: number;
  /** The median's excess over the floor's, in milliseconds. */
  excess: number;
}

export const WARM_UP_TURNS: number = 2;

export async function measure(workload: Workload): Promise<Row[]> {
  const samples = Object.keys(workload.contenders).map((): number[] => []);
  for (let round = 0; round < workload.rounds; round++) await runRound(workload, samples);
  const floor = quartilesOf(samples[0] ?? [])[1];
  return Object.keys(workload.contenders).map((contender, index) => {
    const quartiles = quartilesOf(samples[index] ?? []);
    return { contender, quartiles, ratio: quartiles[1] / floor, excess: quartiles[1] - floor };
  });
}

async function runRound(workload: Workload, samples: number[][]): Promise<void> {
  await using resources = new AsyncDisposableStack();
  const lanes: { name: string; contender: Contender; times: number[] | undefined }[] = [];
  for (const [index, [name, open]] of Object.entries(workload.contenders).entries()) {
    const scratch = resources.use(await scratchCodex());
    workload.script?.(scratch.model);
    // The harness takes no environment of its own, and all contenders must see the same one.
    process.env.HOME = scratch.root;
    const target = {
      command: findCodex(import.meta.url) ?? "codex",
      args: ["app-server"],
      env: scratch.env,
      cwd: scratch.cwd,
    };
    lanes.push({
      name,
      contender: resources.use(await open({ ...target, ...workload.server })),
      times: samples[index],
    });
  }
  for (let turn = -WARM_UP_TURNS; turn < workload.turnsPerRound; turn++) {
    // Interleaved, in an order that rotates, so that drift and position favour nobody.
    lanes.push(...lanes.splice(0, 1));
    for (const { name, contender, times } of lanes) {
      const start = performance.now();
      const reply = await contender.turn("Go");
      if (turn >= 0) times?.push(performance.now() - start);
      if (reply !== workload.reply)
        throw new Error(`${name} gave a wrong reply in "${workload.name}".`);
    }
  }
}
