import { Console } from "node:console";
import type { Turn, TurnEvent, TurnResult } from "@codex-harness/client";
import { EXIT } from "./exit.ts";
import { showNews, showProgress } from "./progress.ts";
import { complain, escapeCharacter, printable } from "./terminal.ts";

export interface Presentation {
  json: boolean;
  progress: boolean;
  session: string;
  cwd: string;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Keeps stdout for the reply alone, whatever a plugin logs. */
export function reserveStdout(): void {
  globalThis.console = new Console(process.stderr);
}

/** Shows a turn as it runs, then its result. A signal, or a reader that left, stops the turn. */
export async function present(
  turn: Turn,
  { json, progress, session, cwd }: Presentation,
): Promise<TurnResult> {
  const stop = (): void => void turn.interrupt();
  let signalled = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (signalled) process.exit(EXIT.interrupted);
      signalled = true;
      stop();
    });
  }
  process.stdout.on("error", stop);
  process.stderr.on("error", () => {});

  for await (const event of turn) {
    if (json) await printJson(event);
    else {
      if (progress) showProgress(event, cwd);
      showNews(event);
    }
  }
  const result = await turn.result;
  const { status, text, threadId = null, turnId, usage, error } = result;
  if (json)
    await printJson({ type: "result", status, text, threadId, turnId, session, usage, error });
  else if (status === "completed" && text) {
    process.stdout.write(
      `${process.stdout.isTTY ? printable(text) : text}${text.endsWith("\n") ? "" : "\n"}`,
    );
  }
  if (status !== "completed") complain(error?.message ?? "Interrupted.");
  return result;
}

// Waiting for the write lets unread deltas merge, instead of piling up behind a slow reader.
function printJson(
  line: TurnEvent | { type: "result"; [field: string]: unknown },
): Promise<unknown> {
  // JSON may hold these raw, but many line readers, Node's included, break lines at them.
  const text = JSON.stringify(line).replace(/[\u0085\u2028\u2029]/g, escapeCharacter);
  return new Promise((done) => process.stdout.write(`${text}\n`, done));
}
