import { addAbortListener } from "node:events";
import {
  CodexError,
  type Failure,
  toFailure,
  type Turn,
  type TurnResult,
} from "@codex-harness/client";
import { parseExactly } from "@codex-harness/client/internal";
import type { Report } from "@codex-harness/commands";
import { EXIT, exitCodeOf } from "./exit.ts";
import { reporter } from "./progress.ts";
import { jsonLine, print, readerLeft } from "./stdout.ts";
import { complain, printable } from "./terminal.ts";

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

/** Shows a turn as it runs, then its result. A reader that left stops the turn, without a word. */
export async function present(turn: Turn, presentation: Presentation): Promise<TurnResult> {
  const { json, progress, session, cwd, stop, structured } = presentation;
  let fault: Failure | undefined;
  let delivered = true;
  const abandon = (reason: unknown): void => {
    if (reason instanceof CodexError) fault ??= toFailure(reason);
    void turn.interrupt();
  };
  const output = async (text: string): Promise<void> => {
    const error = await print(text);
    delivered &&= !error;
    if (error) abandon(readerLeft() || cannotWrite(error));
  };
  const outcome = (result: TurnResult): TurnResult => {
    const inTime = fault?.kind === "timeout" && result.status === "completed" && delivered;
    // A signal that cut the output short is an interruption, not a failure to write.
    if (stop.aborted && !(stop.reason instanceof CodexError) && !delivered) {
      const { error: _, ...facts } = result;
      return { ...facts, status: "interrupted" };
    }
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
  const {
    status,
    text,
    threadId = null,
    turnId,
    usage,
    error,
    output: answer,
  } = outcome(await turn.result);
  // A turn that only drew has its files for a reply.
  const reply = text || images.join("\n");
  // A plugin's schema may have filled in defaults. With a JSON Schema, every digit of the text is kept.
  const parsed = status === "completed" && { output: structured ? parseExactly(text) : answer };
  const facts = { images, threadId, turnId, session, usage, error };
  if (json) await output(jsonLine({ type: "result", status, text, ...parsed, ...facts }));
  else if (status === "completed" && reply)
    await output(
      `${process.stdout.isTTY ? printable(reply) : reply}${reply.endsWith("\n") ? "" : "\n"}`,
    );

  const result = outcome(await turn.result);
  if (result.status !== "completed" && (result.error || !readerLeft()))
    complain(result.error?.message ?? "Interrupted.");
  return result;
}

/**
 * Shows a command's report or its failure, and resolves with the exit code. Given `asJson`, it prints
 * the values that that makes of either.
 */
export async function presentReport(
  work: () => Promise<Report>,
  stop: AbortSignal,
  asJson?: (outcome: { data: unknown } | { error: Failure }) => unknown[],
): Promise<number> {
  try {
    const { data, text } = await work();
    const error = await print(asJson?.({ data }).map(jsonLine).join("") ?? `${printable(text)}\n`);
    if (error && !readerLeft()) throw cannotWrite(error);
    return EXIT.completed;
  } catch (thrown) {
    const error = toFailure(thrown);
    if (asJson) await print(asJson({ error }).map(jsonLine).join(""));
    complain(stop.aborted ? "Interrupted." : error.message);
    return exitCodeOf({ status: stop.aborted ? "interrupted" : "failed", error });
  }
}

function cannotWrite({ message }: Error): CodexError {
  return new CodexError("internal", `Cannot write to stdout: ${message}.`);
}
