import { addAbortListener } from "node:events";
import {
  CodexError,
  type Failure,
  messageOf,
  toFailure,
  type Turn,
  type TurnResult,
} from "@codex-harness/client";
import { EXIT } from "./exit.ts";
import { reporter } from "./progress.ts";
import { print } from "./stdout.ts";
import { complain, escapeCharacter, printable } from "./terminal.ts";

export interface Presentation {
  json: boolean;
  progress: boolean;
  session: string;
  cwd: string;
  /** Stops the turn. If its reason is a `CodexError`, the turn has failed with that. */
  stop: AbortSignal;
  /** The answer is JSON, and the result line has it parsed. */
  structured?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Shows a turn as it runs, then its result. A reader that left stops the turn, without a word. */
export async function present(turn: Turn, presentation: Presentation): Promise<TurnResult> {
  const { json, progress, session, cwd, stop, structured } = presentation;
  let fault: Failure | undefined;
  let readerLeft = false;
  const abandon = (reason: unknown): void => {
    if (reason instanceof CodexError) fault ??= toFailure(reason);
    void turn.interrupt();
  };
  const output = async (text: string): Promise<void> => {
    const error = await print(text);
    readerLeft ||= error?.code === "EPIPE";
    if (error)
      abandon(
        readerLeft || new CodexError("internal", `Cannot write to stdout: ${error.message}.`),
      );
  };
  const outcome = (result: TurnResult): TurnResult => {
    const inTime = fault?.kind === "timeout" && result.status === "completed";
    return fault && !inTime ? { ...result, status: "failed", error: fault } : result;
  };
  using _ = addAbortListener(stop, () => abandon(stop.reason));

  const images: string[] = [];
  const report = reporter(cwd, progress);
  for await (const event of turn) {
    if (event.type === "media") images.push(event.path);
    // Waiting for the write lets unread deltas merge, instead of piling up behind a slow reader.
    if (json) await output(jsonLine(event));
    else report(event);
  }
  const { status, text, threadId = null, turnId, usage, error } = outcome(await turn.result);
  // A turn that only drew has its files for a reply.
  const reply = text || images.join("\n");
  const parsed = structured && status === "completed" && { output: JSON.parse(text) };
  const facts = { images, threadId, turnId, session, usage, error };
  if (json) await output(jsonLine({ type: "result", status, text, ...parsed, ...facts }));
  else if (status === "completed" && reply)
    await output(
      `${process.stdout.isTTY ? printable(reply) : reply}${reply.endsWith("\n") ? "" : "\n"}`,
    );

  const result = outcome(await turn.result);
  if (result.status !== "completed" && (result.error || !readerLeft))
    complain(result.error?.message ?? "Interrupted.");
  return result;
}

export function stopOnSignals(stop: () => void): void {
  let signalled = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (signalled) process.exit(EXIT.interrupted);
      signalled = true;
      stop();
    });
  }
}

export function onStrayError(listener: (error: CodexError) => void): void {
  process.on("uncaughtException", (error) => {
    const message = `An error was left unhandled, most likely by a plugin: ${messageOf(error)}`;
    listener(new CodexError("internal", message));
  });
}

/** Aborted by a signal or a stray error. */
export function stopper(): AbortController {
  const stop = new AbortController();
  stopOnSignals(() => stop.abort());
  onStrayError((error) => stop.abort(error));
  return stop;
}

// JSON may hold these raw, but line readers break at some, and terminals obey others.
export function jsonLine(value: object): string {
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, escapeCharacter)}\n`;
}
