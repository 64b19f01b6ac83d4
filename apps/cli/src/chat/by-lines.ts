import { createInterface } from "node:readline";
import { toFailure } from "@codex-harness/client";
import { EXIT, exitCodeOf, exitCodeOfThrown } from "../exit.ts";
import { jsonLine, present, stopper } from "../present.ts";
import { reporter } from "../progress.ts";
import { print } from "../stdout.ts";
import { complain, printable } from "../terminal.ts";
import { type Conversation, parseLine } from "./conversation.ts";

/** A chat for scripts: each line of stdin is a turn or a command, in order, until one fails. */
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

  async function command(name: string, argument: string): Promise<number> {
    try {
      const onEvent = reporter(cwd, progress);
      const { data, text } = await conversation.command(name, argument, { signal, onEvent });
      await print(json ? jsonLine({ type: "command", name, data }) : `${printable(text)}\n`);
      return EXIT.completed;
    } catch (thrown) {
      const error = toFailure(thrown);
      if (json) await print(jsonLine({ type: "command", name, error }));
      complain(error.message);
      return signal.aborted ? EXIT.interrupted : exitCodeOfThrown(thrown);
    }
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
    if (code !== EXIT.completed) return code;
  }
  return signal.aborted ? EXIT.interrupted : EXIT.completed;
}

async function* linesAfter(first: string | undefined, signal: AbortSignal): AsyncGenerator<string> {
  if (first) yield first;
  yield* createInterface({ input: process.stdin, crlfDelay: Infinity, signal });
}
