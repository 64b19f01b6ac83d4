// The commands and their flags. Each one's code is imported when it runs, so `--help` loads none.
import { type Command as SharedCommand, COMMANDS } from "@codex-harness/commands/catalogue";
import { Argument, Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { add } from "./add-command.ts";
import { addSupervise } from "./supervise-program.ts";
import { count, milliseconds, withConfig, withThreadFlags, withTurnFlags } from "./flags.ts";
import { EPILOGUE } from "./help.ts";
import { complain } from "../terminal.ts";

const reports = (): Promise<typeof import("./report.ts")> => import("./report.ts");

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
  addSupervise(program.commandsGroup("Other Codex clients:"));
  addShared(program.commandsGroup("Look at Codex:"), "server");
  addSetUpCommands(
    program.commandsGroup("Set up:").helpCommand("help [command]", "show a command's help"),
  );
  return program;
}

function addTurnCommands(program: Command): void {
  withTurnFlags(
    add(program, "chat", "talk with Codex, and steer it as it works", async (command) =>
      (await import("./chat.ts")).chat(command.args[0], command.opts()),
    ),
  ).argument("[prompt]", "the first message");
  withTurnFlags(
    add(program, "run", "run one turn, and print the reply", async (command) =>
      (await import("./run.ts")).run(command.args, command.opts()),
    ),
  )
    .argument("[prompt]", "what to ask; piped input follows it, or stands for it")
    .argument("[-]", "wait for stdin, however late it starts")
    .allowExcessArguments()
    .option("--output-schema <file>", "a JSON Schema that the reply must fit")
    .option(
      "--timeout <time>",
      "stop the turn and fail after this long, as in 90s or 10m",
      milliseconds,
    );
  add(
    program,
    "demo",
    "watch Codex fix a bug with a scripted model; needs no login",
    async (command) => (await import("./demo.ts")).demo(command.opts()),
  ).option("--html <file>", "where to write its timeline (default: a temporary folder)");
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
      shared.name === "trace"
        ? (await reports()).showTrace(given.args[0], given.opts())
        : (await reports()).shared(shared, given.args[0], given.opts()),
    );
    if ("argument" in shared) command.argument(shared.argument);
    if (reach === "session")
      command.option("--session <name>", "which session (default: the latest)");
    if (reach === "acts") withThreadFlags(command.option("--session <name>", "which session"));
    else withConfig(command).option("--cwd <dir>", "the folder to look from (default: this one)");
    if (shared.name === "trace")
      command.option("--html <file>", "also write a timeline, as one page");
    if (shared.name === "diagnostics") command.option("--yes", "send it without asking");
  }
}

function addSetUpCommands(program: Command): void {
  withConfig(
    add(
      program,
      "doctor",
      "try each thing that a turn needs, and say how to fix it",
      async (command) => (await import("./doctor.ts")).doctor(command.opts()),
    ),
  ).option("--turn", "also run one tiny turn, which uses tokens");
  withConfig(
    add(program, "login", "log in to Codex", async (command) =>
      (await import("./login.ts")).login(command.args, command.opts()),
    ),
  )
    .argument("[arguments...]", "passed on to codex login")
    .allowUnknownOption();
  add(
    program,
    "completion",
    "print a script that completes commands in your shell",
    async (command) =>
      (await import("./completion.ts")).completion(command.processedArgs[0], command.opts()),
  ).addArgument(new Argument("<shell>", "which shell").choices(["bash", "zsh", "fish"]));
  program
    .command("__complete", { hidden: true })
    .argument("[words...]")
    .action(async (words: string[]) => (await import("./completion.ts")).complete(program, words));
}
