#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, exitAfterOutput, exitCodeOfThrown } from "./exit.ts";
import { createProgram } from "./program.ts";
import { complain } from "./terminal.ts";

const OLDEST_NODE = 24;

try {
  // The commands' own code would be a syntax error there.
  if (Number.parseInt(process.versions.node) < OLDEST_NODE)
    throw new Error(`This is Node ${process.versions.node}. Install Node ${OLDEST_NODE} or later.`);
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.completed : EXIT.usage;
  } else {
    complain((error as Error).message);
    process.exitCode = exitCodeOfThrown(error);
  }
}
await exitAfterOutput();
