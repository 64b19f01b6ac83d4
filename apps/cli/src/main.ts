#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, exitAfterOutput } from "./exit.ts";
import { createProgram } from "./program.ts";

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.completed : EXIT.usage;
}
await exitAfterOutput();
