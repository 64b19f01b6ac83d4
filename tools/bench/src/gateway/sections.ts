import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Gateway } from "@codex-harness/gateway-rig";
import type { Quartiles } from "../quartiles.ts";
import { judged, type Row, type Section } from "../table.ts";
import { LANE_NAMES, PERSONA, startLane } from "./lanes.ts";
import { CALLS, PROMPTS } from "./model.ts";
import { processTree } from "./processes.ts";
import { ask, byLane, compare, type Gateways, type Race, race } from "./race.ts";

const WARM_UP_TURNS = 15;
const OLD_MESSAGES = 5000;
const SESSIONS = 100;
const MOST_HEAP_MB = 20;

const times = <T>(count: number, work: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => work(index));
const once = (figure: number): Quartiles => [figure, figure, figure];

/** The gateways start with the first section that runs, and stop with `resources`. */
export function gatewaySections(resources: AsyncDisposableStack): Section[] {
  let started: Promise<Gateways> | undefined;
  const section = (
    name: string,
    rows: (gateways: Gateways) => Row[] | Promise<Row[]>,
  ): Section => ({
    name: `gateway, ${name}`,
    rows: async () => rows(await (started ??= startAll(resources))),
  });
  const timed = (name: string, work: Race): Section =>
    section(name, (gateways) => race(gateways, work));
  return [
    section("first model request", firstRequest),
    section("copied at each start", (gateways) =>
      compare(
        byLane((lane) => once(copiedMb(gateways[lane]))),
        { goal: 100, unit: "MB" },
      ),
    ),
    timed("warm turn", { runs: 60, goal: 3, run: (gateway) => ask(gateway, "warm", PROMPTS.talk) }),
    section(`warm turn after ${OLD_MESSAGES.toLocaleString("en")} messages`, afterLongHistory),
    timed("new session", {
      runs: 30,
      goal: 2,
      run: (gateway, run) => ask(gateway, `new-${run}`, PROMPTS.talk),
    }),
    timed("eight sessions at once", {
      runs: 9,
      goal: 2,
      run: (gateway, run) =>
        Promise.all(times(8, (index) => ask(gateway, `crowd-${run}-${index}`, PROMPTS.talk))),
    }),
    timed(`${CALLS} host tool calls`, { ...inWarmSession("tool"), runs: 15, goal: 2 }),
    timed(`${CALLS} shell calls`, { ...inWarmSession("shell"), runs: 15 }),
    section(`${SESSIONS} idle sessions`, idleSessions),
    timed("start to first reply", {
      runs: 3,
      goal: 4,
      prepare: (gateway) => gateway.stop(),
      run: (gateway, run) => gateway.start().then(() => ask(gateway, `start-${run}`, PROMPTS.talk)),
    }),
    section(`${CALLS} shell calls under a policy`, underPolicy),
  ];
}

async function startAll(resources: AsyncDisposableStack): Promise<Gateways> {
  const gateways = {} as Gateways;
  for (const lane of LANE_NAMES)
    await warmUp((gateways[lane] = resources.use(await startLane(lane))));
  return gateways;
}

async function warmUp(gateway: Gateway): Promise<void> {
  for (let turn = 0; turn < WARM_UP_TURNS; turn++) await ask(gateway, "warm", PROMPTS.talk);
}

/** A session for each run, so that none has a longer context than another. */
function inWarmSession(task: keyof typeof PROMPTS): Pick<Race, "prepare" | "run"> {
  const name = crypto.randomUUID();
  return {
    prepare: (gateway, run) => ask(gateway, `${name}-${run}`, PROMPTS.talk),
    run: (gateway, run) => ask(gateway, `${name}-${run}`, PROMPTS[task]),
  };
}

async function afterLongHistory(gateways: Gateways): Promise<Row[]> {
  const run = (gateway: Gateway): Promise<void> => ask(gateway, "old", PROMPTS.talk);
  for (const gateway of Object.values(gateways)) {
    await run(gateway);
    const added = await gateway.rpc("bench.age", {
      sessionKey: "agent:main:old",
      messages: OLD_MESSAGES,
    });
    if (added !== OLD_MESSAGES) throw new Error(`The history gained ${String(added)} messages.`);
    for (let turn = 0; turn < 6; turn++) await run(gateway);
  }
  return race(gateways, { runs: 15, run });
}

async function underPolicy(gateways: Gateways): Promise<Row[]> {
  for (const gateway of [gateways.floor, gateways.official, gateways.ours]) {
    await gateway.stop();
    gateway.env.BENCH_POLICY = "1";
    await gateway.start();
    await warmUp(gateway);
    if (gateway !== gateways.floor) await ask(gateway, "policy", PROMPTS.forbidden);
  }
  return race(gateways, { ...inWarmSession("shell"), runs: 7, goal: 30 });
}

async function firstRequest(gateways: Gateways): Promise<Row[]> {
  for (const lane of LANE_NAMES) await ask(gateways[lane], "first", PROMPTS.talk);
  const bodies = byLane((lane) => JSON.stringify(gateways[lane].model.requests.at(-1)?.body));
  const dropped = Object.keys(PERSONA).filter((name) => !bodies.ours.includes(PERSONA[name] ?? ""));
  if (dropped.length > 0) throw new Error(`Our first request lacks ${dropped.join(", ")}.`);
  return compare(
    byLane((lane) => once(Buffer.byteLength(bodies[lane]) / 1000)),
    { goal: 2, unit: "KB" },
  );
}

function copiedMb({ state }: Gateway): number {
  const cwd = join(state, "tmp/plugin-captures");
  const files = globSync("**/{*,.*}", { cwd, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return (
    files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0) /
    1e6
  );
}

async function idleSessions({ floor, ours }: Gateways): Promise<Row[]> {
  const [floorMb, oursMb] = [await heapGrowthMb(floor), await heapGrowthMb(ours)];
  // The rest are the gateway and its own workers.
  const servers = processTree(ours.pid).filter(
    ({ name }) => !/^(openclaw|node|MainThread)/.test(name),
  );
  const verdict = judged(`+${MOST_HEAP_MB} MB`, oursMb - floorMb < MOST_HEAP_MB);
  return [
    { through: "floor, heap", quartiles: once(floorMb), unit: "MB" },
    { through: "our plugin, heap", quartiles: once(oursMb), unit: "MB", verdict },
    {
      through: "our processes",
      quartiles: once(servers.length),
      unit: "",
      verdict: judged("1", servers.length === 1),
    },
  ];
}

async function heapGrowthMb(gateway: Gateway): Promise<number> {
  const heap = (): Promise<number> => gateway.rpc("bench.heap", {});
  const before = await heap();
  for (let index = 0; index < SESSIONS; index++) await ask(gateway, `idle-${index}`, PROMPTS.talk);
  return ((await heap()) - before) / 1e6;
}
