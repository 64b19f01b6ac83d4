import { EXIT, exitCodeOf } from "../exit.ts";
import { present, presentReport } from "../present.ts";
import { reporter } from "../progress.ts";
import { stopper } from "../signals.ts";
import { stdinHasData, stdinLines } from "../stdin.ts";
import { readerLeft } from "../stdout.ts";
import { type Conversation, parseLine } from "./conversation.ts";

/** A chat for scripts: each line of stdin is a turn or a command, in order, until one fails or the reader leaves. */
export async function chatByLines(
  conversation: Conversation,
  first: string | undefined,
  json: boolean,
): Promise<number> {
  const { signal } = stopper();
  const { host, request, cwd } = conversation;
  const progress = process.stderr.isTTY;
  // The next line is a message, and must not be taken for an answer.
  host.approve = host.ask = undefined;

  function command(name: string, argument: string): Promise<number> {
    return presentReport(
      () => conversation.command(name, argument, { signal, onEvent: reporter(cwd, progress) }),
      signal,
      json ? (outcome) => [{ type: "command", name, ...outcome }] : undefined,
    );
  }

  async function turn(text: string): Promise<number> {
    const presentation = { json, progress, session: request.session, cwd, stop: signal };
    return exitCodeOf(await present(conversation.run(conversation.message(text)), presentation));
  }

  for await (const typed of linesAfter(first, signal)) {
    if (signal.aborted) break;
    if (!typed.trim()) continue;
    const line = parseLine(typed.trim());
    if (line.kind === "exit") break;
    const code = await (line.kind === "message"
      ? turn(line.text)
      : command(line.name, line.argument));
    if (code !== EXIT.completed || readerLeft()) return code;
  }
  return signal.aborted ? EXIT.interrupted : EXIT.completed;
}

async function* linesAfter(first: string | undefined, signal: AbortSignal): AsyncGenerator<string> {
  if (first) yield first;
  if (process.stdin.isTTY || stdinHasData()) yield* stdinLines(signal);
}
