import { addAbortListener } from "node:events";
import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Person } from "@codex-harness/approval-bridge";
import { personIn, type Prompt } from "./person.ts";
import { holdNotes, note } from "./terminal.ts";

/** Long enough to read, and drop, whatever was typed before the prompt appeared. */
const TYPE_AHEAD_MS = 50;

/** The person at the terminal. With no terminal there is nobody, and so approvals are denied. */
export function personAtTerminal(): Person {
  return process.stdin.isTTY && process.stderr.isTTY ? personIn({ readLine }) : {};
}

/** Resolves with "" if the input ends first. */
async function readLine({ rows, label, secret }: Prompt, signal: AbortSignal): Promise<string> {
  using _notes = holdNotes();
  const size = { columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 };
  process.stderr.write(`${rows(size).join("\n")}\n`);
  const output = secret
    ? new Writable({ write: (_chunk, _encoding, done) => done() })
    : process.stderr;
  using lines = createInterface({ input: process.stdin, output, terminal: true, prompt: "" });
  // In raw mode, Ctrl-C comes as a key.
  lines.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  const closed = new Promise<string>((resolve) => lines.on("close", () => resolve("")));
  using _ = addAbortListener(signal, () => note("\nThe question was withdrawn.", "dim"));
  await sleep(TYPE_AHEAD_MS);
  lines.write(null, { ctrl: true, name: "u" });
  if (secret) process.stderr.write(label);
  return await Promise.race([closed, lines.question(label, { signal }).catch(() => "")]);
}
