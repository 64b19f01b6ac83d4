// The commands and their flags. Each one's code is imported when it runs, so `--help` loads none.
import { type Command as SharedCommand, COMMANDS } from "@codex-harness/commands/catalogue";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { complain } from "./terminal.ts";

const RUN_EXAMPLES = `
Examples:
  codex-harness run "Fix the failing test"
  codex-harness run --session docs --persona SOUL.md --plugin ./tools.js "Summarise the open tickets"
  git diff | codex-harness run --json -`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const reports = (): Promise<typeof import("./commands/report.ts")> =>
  import("./commands/report.ts");

function count(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number from 1.");
}

export function createProgram(): Command {
  const program = new Command("codex-harness")
    .description(
      "Run agent turns through OpenAI's Codex, with named sessions and your own tools and policy.",
    )
    .version(manifest.version)
    .configureOutput({
      outputError: (text) => complain(`${text.replace(/^error: /, "").trim()} (see --help)`),
    })
    .exitOverride();
  const add = (
    name: string,
    summary: string,
    action: (command: Command) => Promise<number>,
  ): Command =>
    program
      .command(name)
      .description(summary)
      .option("--json", "print JSON, one value a line")
      .action(async function () {
        process.exitCode = await action(this);
      });

  const run = add("run", "run one turn, and print the reply", async (command) =>
    (await import("./commands/run.ts")).run(command.args[0], command.opts()),
  )
    .argument("[prompt]", 'what to ask; "-" or nothing reads it from stdin')
    .option("--session <name>", "continue this session, or start it (default: a new one)")
    .option("--image <file>", "attach an image; repeatable", collect)
    .option("--persona <file>", "a file of standing instructions; repeatable", collect)
    .option("--memory <file>", "a file of notes, given to the model whenever it has changed")
    .addHelpText("after", RUN_EXAMPLES);
  withThreadFlags(run);
  add(
    "demo",
    "watch the real Codex fix a bug, driven by a scripted model; needs no login",
    async (command) => (await import("./commands/demo.ts")).demo(command.opts()),
  );

  withConfig(
    add("sessions", "list the sessions", async (command) =>
      (await reports()).listSessions(command.opts()),
    ),
  );
  withConfig(
    add("history", "show what was said in a session", async (command) =>
      (await reports()).showHistory(command.opts()),
    ),
  )
    .option("--session <name>", "which one (default: the latest)")
    .option("--limit <n>", "only the last n records", count);
  withConfig(
    add("search", "find words in all sessions' history", async (command) =>
      (await reports()).searchHistory(command.args, command.opts()),
    ),
  )
    .argument("<words...>", 'all must occur; put "a phrase" in double quotes')
    .option("--session <name>", "only in this one")
    .option("--limit <n>", "at most n hits (default: 20)", count);

  for (const shared of COMMANDS as readonly SharedCommand[]) {
    const command = add(shared.name, shared.summary, async (given) =>
      (await reports()).shared(shared, given.args[0], given.opts()),
    );
    if (shared.argument) command.argument(shared.argument);
    if (shared.reach !== "server") command.option("--session <name>", "which session");
    if (shared.name === "diagnostics") command.option("--yes", "send it without asking");
    if (shared.reach === "acts") withThreadFlags(command);
    else withConfig(command).option("--cwd <dir>", "the folder to look from (default: this one)");
  }
  return program;
}

function withConfig(command: Command): Command {
  return command.option(
    "--config <file>",
    "a JSON5 settings file (default: config.json5 in the state folder)",
  );
}

function withThreadFlags(command: Command): Command {
  return withConfig(command)
    .option("--cwd <dir>", "the folder to work in (default: the session's, else this one)")
    .addOption(
      new Option("--mode <mode>", "the sandbox and who approves (default: ask)").choices([
        "ask",
        "guardian",
        "yolo",
      ]),
    )
    .option("--model <id>", "the model (default: the session's, else Codex's own)")
    .option("--plugin <file>", "load an ES module of tools and hooks; repeatable", collect);
}
