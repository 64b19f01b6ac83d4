import { findCodex } from "@codex-harness/client";
import { type ScriptedModel, scratchCodex } from "@codex-harness/testkit";
import type { Contender, Target } from "./contender.ts";
import { quartilesOf } from "./quartiles.ts";
import { atMost, judged, type Row, type Section } from "./table.ts";

type Open = (target: Target) => Promise<Contender>;

export interface Workload {
  name: string;
  /** The first is the floor that the others are compared with. */
  contenders: Record<string, Open>;
  /** Others' libraries. `lead` is how many times as fast as each our client must be. */
  peers?: Record<string, { open: Open; lead?: number }>;
  /** The most that a contender may take, as a multiple of the floor. */
  goal?: number | undefined;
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

export const WARM_UP_TURNS: number = 2;

export function turnSection(workload: Workload): Section {
  return { name: workload.name, rows: () => measure(workload) };
}

export async function measure(workload: Workload): Promise<Row[]> {
  const { goal, hooksPerTurn, peers = {} } = workload;
  const contenders = { ...workload.contenders };
  for (const [name, { open }] of Object.entries(peers)) contenders[name] = open;
  const names = Object.keys(contenders);
  const samples = names.map((): number[] => []);
  for (let round = 0; round < workload.rounds; round++)
    await runRound({ ...workload, contenders }, samples);

  const medianAt = (index: number): number => quartilesOf(samples[index] ?? [])[1];
  return names.map((through, index) => {
    const [median, hooks, peer] = [medianAt(index), hooksPerTurn?.[index], peers[through]];
    const ourLead = median / medianAt(names.indexOf("client"));
    return {
      through,
      quartiles: quartilesOf(samples[index] ?? []),
      ...atMost(median / medianAt(0), index === 0 || peer ? undefined : goal),
      ...(hooks && { note: `${((median - medianAt(0)) / hooks).toFixed(1)} ms a hook` }),
      ...(peer && { note: `${ourLead.toFixed(1)}x the client` }),
      ...(peer?.lead && { verdict: judged(`${peer.lead}x the client`, ourLead >= peer.lead) }),
    };
  });
}

async function runRound(workload: Workload, samples: number[][]): Promise<void> {
  await using resources = new AsyncDisposableStack();
  const lanes: { name: string; contender: Contender; times: number[] | undefined }[] = [];
  for (const [index, [name, open]] of Object.entries(workload.contenders).entries()) {
    const scratch = resources.use(await scratchCodex());
    workload.script?.(scratch.model);
    // The harness takes no environment of its own, and all contenders must see the same one.
    const { HOME } = process.env;
    resources.defer(() => void (process.env.HOME = HOME));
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
