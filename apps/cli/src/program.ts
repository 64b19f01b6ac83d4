// The commands and their flags. Each one's code is imported when it runs, so `--help` loads none.
import { type Command as SharedCommand, COMMANDS } from "@codex-harness/commands/catalogue";
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { count, withConfig, withThreadFlags, withTurnFlags } from "./flags.ts";
import { type Documented, EPILOGUE, examplesOf } from "./help.ts";
import { complain } from "./terminal.ts";

const reports = (): Promise<typeof import("./commands/report.ts")> =>
  import("./commands/report.ts");

export function createProgram(): Command {
  const program = new Command("codex-harness")
    .description(
      "Run agent turns through OpenAI's Codex, with named sessions and your own tools and policy.",
    )
    .version(manifest.version)
    .addHelpText("after", EPILOGUE)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({
      outputError: (text) => complain(`${text.replace(/^error: /, "").trim()} (see --help)`),
    })
    .exitOverride();

  addTurnCommands(program.commandsGroup("Work:"));
  addHistoryCommands(program.commandsGroup("Look back:"));
  addShared(program, "session");
  addShared(program.commandsGroup("Act on a session:"), "acts");
  addShared(program.commandsGroup("Look at Codex:"), "server");
  return program;
}

function add(
  program: Command,
  name: Documented,
  summary: string,
  action: (command: Command) => Promise<number>,
): Command {
  return program
    .command(name)
    .description(summary)
    .option("--json", "print JSON, one value a line")
    .addHelpText("after", examplesOf(name))
    .action(async function () {
      process.exitCode = await action(this);
    });
}

function addTurnCommands(program: Command): void {
  withTurnFlags(
    add(program, "run", "run one turn, and print the reply", async (command) =>
      (await import("./commands/run.ts")).run(command.args[0], command.opts()),
    ),
  ).argument("[prompt]", 'what to ask; "-" or nothing reads it from stdin');
  add(
    program,
    "demo",
    "watch Codex fix a bug with a scripted model; needs no login",
    async (command) => (await import("./commands/demo.ts")).demo(command.opts()),
  );
}

function addHistoryCommands(program: Command): void {
  withConfig(
    add(program, "sessions", "list the sessions", async (command) =>
      (await reports()).listSessions(command.opts()),
    ),
  );
  withConfig(
    add(program, "history", "show what was said in a session", async (command) =>
      (await reports()).showHistory(command.opts()),
    ),
  )
    .option("--session <name>", "which session (default: the latest)")
    .option("--limit <n>", "only the last n records", count);
  withConfig(
    add(program, "search", "find words in all sessions' history", async (command) =>
      (await reports()).searchHistory(command.args, command.opts()),
    ),
  )
    .argument("<words...>", 'all must occur; put "a phrase" in double quotes')
    .option("--session <name>", "only in this session")
    .option("--limit <n>", "at most n hits (default: 20)", count);
}

function addShared(program: Command, reach: SharedCommand["reach"]): void {
  for (const shared of COMMANDS.filter((each) => each.reach === reach)) {
    const command = add(program, shared.name, shared.summary, async (given) =>
      (await reports()).shared(shared, given.args[0], given.opts()),
    );
    if ("argument" in shared) command.argument(shared.argument);
    if (reach === "session")
      command.option("--session <name>", "which session (default: the latest)");
    if (reach === "acts") withThreadFlags(command.option("--session <name>", "which session"));
    else withConfig(command).option("--cwd <dir>", "the folder to look from (default: this one)");
    if (shared.name === "diagnostics") command.option("--yes", "send it without asking");
  }
}
