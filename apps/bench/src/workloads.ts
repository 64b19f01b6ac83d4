import { says } from "@codex-harness/testkit";
import { bareClient } from "./bare-client.ts";
import { DELTA, floodServer } from "./flood.ts";
import type { Workload } from "./measure.ts";
import { ourClient, ourHarness } from "./our-contenders.ts";

const contenders = { "bare client": bareClient, client: ourClient, harness: ourHarness };

const warmTurn: Workload = {
  name: "warm turn",
  contenders,
  goal: 1.1,
  rounds: 6,
  turnsPerRound: 30,
  script: (model) => model.otherwise(says("Hello.")),
  reply: "Hello.",
};

export function flood(count: number, turnsPerRound: number): Workload {
  return {
    name: `${count.toLocaleString("en")} deltas`,
    contenders,
    goal: 1.5,
    rounds: 1,
    turnsPerRound,
    server: floodServer(count),
    reply: DELTA.repeat(count),
  };
}

export const WORKLOADS: Workload[] = [warmTurn, flood(300_000, 15), flood(3_000_000, 3)];
