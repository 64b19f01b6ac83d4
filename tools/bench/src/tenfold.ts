// Work at its usual size and at ten times that. None may take more than ten times as long.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Host } from "@codex-harness/harness";
import { runs, says, scratchCodex } from "@codex-harness/testkit";
import { CHAT_SERVER } from "./chat.ts";
import { MAIN } from "./cli.ts";
import type { Contender, Target } from "./contender.ts";
import { turnSection, type Workload } from "./measure.ts";
import { ourHarness } from "./our-contenders.ts";
import { quartilesOf } from "./quartiles.ts";
import { atMost, type Row, type Section } from "./table.ts";

const LINEAR = 10;
const REPLY = "Done.";

function tenfold(
  name: string,
  usual: number,
  open: (target: Target, size: number) => Promise<Contender>,
  script: NonNullable<Workload["script"]> = (model) => model.otherwise(says(REPLY)),
): Section {
  const lanes = [usual, usual * 10].map((size) => [
    size.toLocaleString("en"),
    (target: Target) => open(target, size),
  ]);
  const contenders = Object.fromEntries(lanes);
  return turnSection({
    name: `tenfold, ${name}`,
    contenders,
    goal: LINEAR,
    rounds: 1,
    turnsPerRound: 9,
    script,
    reply: REPLY,
  });
}

/** Each turn is a new session, and has a command print that many kilobytes. */
function printing(name: string, host: Host): Section {
  const open = async (target: Target, kilobytes: number): Promise<Contender> => {
    const harness = await ourHarness(target, host);
    const command = `yes 'a line of output' | head -c ${kilobytes}000`;
    return { ...harness, turn: () => harness.turn(command, crypto.randomUUID()) };
  };
  return tenfold(name, 500, open, (model) =>
    model.otherwise((reply) => {
      const [output] = reply.request.toolOutputs;
      if (output === undefined)
        return reply.play(runs(reply.request.messages("user").at(-1) ?? ""));
      return reply.play(says(output.includes("a line of output") ? REPLY : output));
    }),
  );
}

const COMMANDS: [args: string[], prints: string][] = [
  [["sessions"], "long"],
  [["history", "--session", "long"], "build 0 "],
  [["search", "build"], "build"],
  [["binding", "--session", "long"], "long"],
  [["trace", "--session", "long", "--html", "trace.html"], "build"],
];

const cliCommands: Section = {
  name: "tenfold, CLI on 100 and 1,000 sessions, one with as many turns",
  async rows() {
    await using usual = await stateOf(100);
    await using large = await stateOf(1000);
    return COMMANDS.map(([args, prints]): Row => {
      const runs = Array.from(
        { length: 7 },
        () => [usual.time(args, prints), large.time(args, prints)] as const,
      );
      const [small, quartiles] = [
        quartilesOf(runs.map(([ms]) => ms)),
        quartilesOf(runs.map(([, ms]) => ms)),
      ];
      const note = `${small[1].toFixed(0)} ms on 100`;
      return {
        through: `${args[0]}, on 1,000`,
        quartiles,
        ...atMost(quartiles[1] / small[1], LINEAR),
        note,
      };
    });
  },
};

async function stateOf(
  size: number,
): Promise<AsyncDisposable & { time(args: string[], prints: string): number }> {
  const scratch = await scratchCodex();
  const { cwd, env } = scratch;
  {
    await using harness = await ourHarness({ ...CHAT_SERVER, env, cwd });
    for (let index = 0; index < size; index++) await harness.turn("Go", `session ${index}`);
    for (let index = 0; index < size; index++)
      await harness.turn(`Why did build ${index} fail?`, "long");
  }
  const options = {
    cwd,
    env: { ...env, CODEX_HARNESS_HOME: join(cwd, "../state") },
    maxBuffer: Infinity,
    stdio: "pipe",
  } as const;
  return {
    time(args, prints) {
      const start = performance.now();
      const output = execFileSync(process.execPath, [MAIN, ...args], options);
      if (!output.includes(prints)) throw new Error(`${args.join(" ")} printed: ${String(output)}`);
      return performance.now() - start;
    },
    [Symbol.asyncDispose]: () => scratch.close(),
  };
}

export const TENFOLD: Section[] = [
  tenfold("KB of prompt", 20, async (target, kilobytes) => {
    const harness = await ourHarness(target);
    return {
      ...harness,
      turn: () => harness.turn("word ".repeat(kilobytes * 200), crypto.randomUUID()),
    };
  }),
  printing("KB of a command's output", {}),
  printing("the same, redacted", { hooks: { redact_tool_result: ({ text }) => ({ text }) } }),
  cliCommands,
];
