#!/usr/bin/env node
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { parseArgs } from "node:util";
import { messageOf } from "@codex-harness/client";
import { findPlaces } from "./places.ts";
import { describePlan } from "./plan.ts";
import { planSwitch } from "./switch-over.ts";
import { planUndo } from "./undo.ts";

const USAGE = `Usage: setup [--undo] [--dry-run] [--yes]

Switches the OpenClaw gateway from the official Codex plugin to this one.

  --undo      go back to the config from before the first set-up
  --dry-run   only show what would change
  --yes, -y   do not ask`;

async function main(): Promise<string> {
  const { values: flags } = parseArgs({
    options: {
      undo: { type: "boolean" },
      "dry-run": { type: "boolean" },
      yes: { type: "boolean", short: "y" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (flags.help) return USAGE;
  const places = await findPlaces();
  const plan = flags.undo
    ? planUndo(places)
    : planSwitch(places, join(import.meta.dirname, "../.."));
  console.log(describePlan(plan));
  if (flags["dry-run"] || !(flags.yes || (await agrees()))) return "Nothing was changed.";

  // Being stopped is one more failure, so that the config is put back.
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort());
  console.log("Working. This can take a few minutes.");
  return plan.apply(stop.signal);
}

async function agrees(): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw new Error("There is no terminal to ask on. Pass --yes to go ahead.");
  using terminal = createInterface({ input: process.stdin, output: process.stdout });
  return /^y(es)?$/i.test((await terminal.question("Go ahead? [y/N] ")).trim());
}

try {
  console.log(await main());
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
