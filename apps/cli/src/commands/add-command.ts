import { enableCompileCache } from "node:module";
import type { Command } from "commander";
import envPaths from "env-paths";
import { type Documented, examplesOf } from "./help.ts";

/** A command with `--json` and examples, whose action gives the exit code. `name` includes its parent's, as in `supervise list`. */
export function add(
  parent: Command,
  name: Documented,
  summary: string,
  action: (command: Command) => Promise<number>,
): Command {
  return parent
    .command(name.replace(/.* /, ""))
    .description(summary)
    .option("--json", "print JSON, one value a line")
    .addHelpText("after", examplesOf(name))
    .action(async function () {
      // The action imports most of our code. Node's default folder is in /tmp, which others can write to.
      enableCompileCache(envPaths("codex-harness", { suffix: "" }).cache);
      process.exitCode = await action(this);
    });
}
