import { parseArgs } from "node:util";
import { messageOf } from "@codex-harness/client";
import { liveCheck } from "./live-check.ts";

const USAGE = `Usage: pnpm live [--model NAME] [--timeout SECONDS]

Tries a turn, a tool, an approval, a compaction, a structured answer, a change of tools
and a move to a new thread on your own Codex login.
It makes about twenty small model requests. The timeout is for each step (180).`;
const LONGEST_SECONDS = 3600;

/** A model's or a provider's words must not drive the terminal. */
const oneLine = (text: string): string => text.replace(/[\p{Cc}\s]+/gu, " ");

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      model: { type: "string" },
      timeout: { type: "string", default: "180" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  const seconds = Number(values.timeout);
  if (!(seconds > 0 && seconds <= LONGEST_SECONDS))
    throw new Error(`--timeout takes a number of seconds, up to ${LONGEST_SECONDS}.`);

  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"])
    process.on(name, () => stop.abort(new Error("Stopped.")));
  const options = { model: values.model, stepMs: Math.ceil(seconds * 1000), signal: stop.signal };
  for await (const { name, status, detail, cure } of liveCheck(options)) {
    console.log(`${status}  ${name.padEnd(10)}  ${oneLine(detail)}`);
    if (cure) console.log(`${" ".repeat(18)}${cure}`);
    if (status === "FAIL") process.exitCode = 1;
  }
}

await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
