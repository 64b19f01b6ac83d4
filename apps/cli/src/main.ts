#!/usr/bin/env node
import { CommanderError } from "commander";
import { expandHomeInEnvironment } from "./environment.ts";
import { EXIT, exitAfterOutput, exitCodeOf } from "./exit.ts";
import { surviveHangUp } from "./hang-up.ts";
import { createProgram } from "./commands/program.ts";
import { jsonLine, print } from "./stdout.ts";
import { complain, showWarningsAsNotes } from "./terminal.ts";

const OLDEST_NODE = 24;

try {
  // The commands' own code would be a syntax error there.
  if (Number.parseInt(process.versions.node) < OLDEST_NODE)
    throw new Error(`This is Node ${process.versions.node}. Install Node ${OLDEST_NODE} or later.`);
  surviveHangUp();
  showWarningsAsNotes();
  expandHomeInEnvironment();
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.completed : EXIT.usage;
  } else {
    const { kind = "internal", message } = error as Error & { kind?: string };
    if (process.argv.includes("--json")) await print(jsonLine({ error: { kind, message } }));
    complain(message);
    process.exitCode = exitCodeOf({ status: "failed", error: { kind } });
  }
}
await exitAfterOutput();
