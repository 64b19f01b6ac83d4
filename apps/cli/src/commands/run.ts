import { CodexError, deferredTurn, type InputPart, type Turn } from "@codex-harness/client";
import { abortable } from "@codex-harness/client/internal";
import { exitCodeOf } from "../exit.ts";
import { readImage } from "../files.ts";
import { readJson5 } from "../json-file.ts";
import { present } from "../present.ts";
import { stopper } from "../signals.ts";
import { type Flags, newSessionName, setUp } from "../set-up.ts";
import { readStdin, readStdinIfItStarts, stdinHasData } from "../stdin.ts";
import { reserveStdout } from "../stdout.ts";
import { note } from "../terminal.ts";

export interface RunFlags extends Flags {
  image?: string[];
  outputSchema?: string;
  /** In milliseconds. */
  timeout?: number;
}

export async function run(words: string[], flags: RunFlags): Promise<number> {
  reserveStdout();
  await using resources = new AsyncDisposableStack();
  const { json = false, session = newSessionName("run"), timeout } = flags;
  const stop = stopper();
  if (timeout) {
    const message = `The turn was stopped after ${timeout / 1000} s. Give it a longer --timeout.`;
    setTimeout(() => stop.abort(new CodexError("timeout", message)), timeout);
  }
  // A failure to start is shown as any other: as the result of a turn.
  const starting = startTurn(words, { ...flags, session }, resources, stop.signal);
  const { turn, cwd } = await abortable(starting, stop.signal).catch((error: unknown) => ({
    turn: deferredTurn(() => Promise.reject(error), stop.signal),
    cwd: ".",
  }));
  const progress = process.stderr.isTTY;
  const structured = flags.outputSchema !== undefined;
  const result = await present(turn, {
    json,
    progress,
    session,
    cwd,
    structured,
    stop: stop.signal,
  });
  if (progress && !json && !flags.session && result.turnId)
    note(`Continue with --session ${session}`, "dim");
  return exitCodeOf(result);
}

async function startTurn(
  words: string[],
  flags: RunFlags & { session: string },
  resources: AsyncDisposableStack,
  signal: AbortSignal,
): Promise<{ turn: Turn; cwd: string }> {
  const input = await readInput(words, flags);
  const outputSchema = flags.outputSchema ? await readSchema(flags.outputSchema) : undefined;
  const { harness, forSession, output } = await setUp(flags, resources, flags.session);
  signal.throwIfAborted();
  const { host, request, cwd } = await forSession(flags.session);
  return {
    turn: harness.run(
      { ...request, input, ...(outputSchema ? { outputSchema } : { output }) },
      host,
    ),
    cwd,
  };
}

async function readInput(words: string[], flags: RunFlags): Promise<InputPart[]> {
  const { image: imagePaths = [] } = flags;
  const typed = words.filter((word) => word !== "-");
  if (typed.length > 1)
    throw new CodexError("invalid", "Put the whole prompt in one pair of quotes.");
  const text = [...typed, await pipedText(words, flags)].filter(Boolean).join("\n\n");
  if (!text.trim() && imagePaths.length === 0) {
    throw new CodexError(
      "invalid",
      'The prompt is empty. Give one, as in: codex-harness run "Fix the failing test"',
    );
  }
  return [text, ...(await Promise.all(imagePaths.map(readImage)))];
}

async function pipedText(words: string[], flags: RunFlags): Promise<string> {
  // Read as the prompt, such a file would go to the model, and its flag would get an empty one.
  const { config, persona, memory, image, outputSchema } = flags;
  const file = [config, persona, memory, image, outputSchema].flat().find(namesStdin);
  if (file && words.includes("-"))
    throw new CodexError("invalid", `Stdin cannot be both the prompt and the file ${file}.`);
  if (file) return "";
  if (words.includes("-")) return await readStdin();
  if (!stdinHasData()) return "";
  return await (words.length === 0 ? readStdin() : readStdinIfItStarts());
}

function namesStdin(path: unknown): path is string {
  return typeof path === "string" && /^\/(dev\/(stdin|fd\/0)|proc\/self\/fd\/0)$/.test(path);
}

async function readSchema(path: string): Promise<object> {
  const schema = await readJson5(path, "output schema");
  // A validator ignores keys that it does not know, so a sample of the reply would pass anything.
  if (
    ["type", "anyOf", "oneOf", "allOf", "enum", "$ref", "properties"].some(
      (key) => key in Object(schema),
    )
  )
    return schema as object;
  throw new CodexError(
    "invalid",
    `${path} is not a JSON Schema. Write one such as { "type": "object", "properties": { … } }.`,
  );
}
