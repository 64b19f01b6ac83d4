// The `supervise` commands and their flags. Their code is imported when one runs.
import { SOURCES } from "@codex-harness/supervision/sources";
import { type Command, InvalidArgumentError } from "commander";
import { add } from "./add-command.ts";
import { count, withConfig, withSessionOptions } from "./flags.ts";
import { examplesOf } from "./help.ts";

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

const actions = (): Promise<typeof import("./supervise.ts")> => import("./supervise.ts");

export function addSupervise(program: Command): void {
  const supervise = program
    .command("supervise")
    .description("list, read, branch and archive other Codex clients' threads")
    .addHelpText("after", examplesOf("supervise"));

  withConfig(
    add(
      supervise,
      "supervise list",
      "list the threads, the most recently changed first",
      async (command) => (await actions()).list(command.args.join(" "), command.opts()),
    ),
  )
    .argument("[filter...]", "text in a thread's name, first message or id, in any case")
    .option("--source <kinds>", `any of ${SOURCES.join(", ")} (default: all but subAgent)`, sources)
    .option("--cwd <dir>", "only threads that work in this folder")
    .option("--since <age>", "only threads changed since then: 30m, 12h, 7d, 2w or a date", since)
    .option("--host <name>", 'only "local", or one of supervision.remotes')
    .option("--limit <n>", "at most n from each host (default: 25)", count)
    .option("--cursor <cursor>", "go on from an earlier list");
  withConfig(
    add(
      supervise,
      "supervise show",
      "show what was said in a thread, without opening it",
      async (command) => (await actions()).show(command.processedArgs[0], command.opts()),
    ),
  )
    .argument("<id>", "the thread, as list shows it", threadId)
    .option("--limit <n>", "the last n turns, up to 100 (default: 10)", count)
    .option("--cursor <cursor>", "go back from an earlier page");
  withSessionOptions(
    add(
      supervise,
      "supervise branch",
      "continue a copy of a thread, in a new session",
      async (command) => (await actions()).branch(command.processedArgs[0], command.opts()),
    ),
  )
    .argument("<id>", "the thread, which stays as it is", threadId)
    .requiredOption("--session <name>", "the new session");
  withSessionOptions(
    add(
      supervise,
      "supervise release",
      "end a branch, so that its session starts afresh",
      async (command) => (await actions()).release(command.opts()),
    ),
  ).requiredOption("--session <name>", "the branch's session");
  withConfig(
    add(
      supervise,
      "supervise archive",
      "archive a thread and its sub-agents' threads",
      async (command) => (await actions()).archive(command.processedArgs[0], command.opts()),
    ),
  )
    .argument("<id>", "the thread", threadId)
    .option("--yes", "confirm that no other Codex client is using it");
}

function threadId(value: string): string {
  if (value.trim()) return value.trim();
  throw new InvalidArgumentError("Give a thread's id.");
}

function sources(value: string, earlier: string[] = []): string[] {
  const named = value.split(",").map((word) => {
    const source = SOURCES.find((each) => each.toLowerCase() === word.trim().toLowerCase());
    if (source) return source;
    throw new InvalidArgumentError(`Use ${SOURCES.join(", ")}.`);
  });
  return [...earlier, ...named];
}

function since(value: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([mhdw])$/.exec(value.trim()) ?? [];
  if (amount) return Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0);
  // Without a time of day, JavaScript would take the date as UTC.
  const [, day = "", time = "T00:00"] = /^(\d{4}-\d\d-\d\d)([T ].+)?$/.exec(value.trim()) ?? [];
  const parsed = Date.parse(day + time);
  // It also takes the 31st of any month.
  if (!Number.isNaN(parsed) && new Date(day).toISOString().startsWith(day)) return parsed;
  throw new InvalidArgumentError(
    "Give an age such as 30m, 12h, 7d or 2w, or a date as YYYY-MM-DD.",
  );
}
