#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { EXIT, exitAfterOutput } from "./exit.ts";
import { complain } from "./terminal.ts";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const JSON_HELP = "print one event a line, then the result";

// Each command is imported when it runs, so that `--help` loads none of them.
const program = new Command("codex-harness")
  .description("Run agent turns through OpenAI's Codex, with named sessions and your own tools.")
  .version(manifest.version)
  .configureOutput({
    outputError: (text) => complain(`${text.replace(/^error: /, "").trim()} (see --help)`),
  })
  .exitOverride();

program
  .command("run")
  .description("run one turn, and print the reply")
  .argument("[prompt]", 'what to ask; "-" or nothing reads it from stdin')
  .option("--session <name>", "continue this session, or start it (default: a new one)")
  .option("--cwd <dir>", "the folder to work in (default: the session's, else this one)")
  .addOption(
    new Option("--mode <mode>", "the sandbox and who approves (default: ask)").choices([
      "ask",
      "guardian",
      "yolo",
    ]),
  )
  .option("--model <id>", "the model (default: the session's, else Codex's own)")
  .option("--image <file>", "attach an image; repeatable", collect)
  .option("--plugin <file>", "load an ES module of tools and hooks; repeatable", collect)
  .option("--config <file>", "a JSON5 settings file (default: config.json5 in the state folder)")
  .option("--json", JSON_HELP)
  .addHelpText(
    "after",
    `
Examples:
  codex-harness run "Fix the failing test"
  codex-harness run --session docs --plugin ./tools.js "Summarise the open tickets"
  git diff | codex-harness run --json -`,
  )
  .action(async (prompt, options) => {
    process.exitCode = await (await import("./commands/run.ts")).run(prompt, options);
  });

program
  .command("demo")
  .description("watch the real Codex fix a bug, driven by a scripted model; needs no login")
  .option("--json", JSON_HELP)
  .action(async (options) => {
    process.exitCode = await (await import("./commands/demo.ts")).demo(options);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.completed : EXIT.usage;
}
await exitAfterOutput();
