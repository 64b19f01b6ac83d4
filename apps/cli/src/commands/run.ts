import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { CodexError, deferredTurn, type InputPart, type Turn } from "@codex-harness/client";
import { exitCodeOf } from "../exit.ts";
import { decodeText, readImage } from "../files.ts";
import { present } from "../present.ts";
import { type Flags, setUp } from "../set-up.ts";
import { reserveStdout } from "../stdout.ts";
import { note } from "../terminal.ts";

export interface RunFlags extends Flags {
  image?: string[];
}

export async function run(prompt: string | undefined, flags: RunFlags): Promise<number> {
  reserveStdout();
  await using resources = new AsyncDisposableStack();
  const { json = false, session = `run-${randomBytes(5).toString("hex")}` } = flags;
  // A failure to start is shown as any other: as the result of a turn.
  const turn = await startTurn(prompt, { ...flags, session }, resources).catch((error: unknown) =>
    deferredTurn(() => Promise.reject(error)),
  );
  const progress = process.stderr.isTTY;
  const result = await present(turn, { json, progress, session, cwd: resolve(flags.cwd ?? ".") });
  if (progress && !json && !flags.session && result.turnId)
    note(`Continue with --session ${session}`, "dim");
  return exitCodeOf(result);
}

async function startTurn(
  prompt: string | undefined,
  flags: RunFlags & { session: string },
  resources: AsyncDisposableStack,
): Promise<Turn> {
  const input = await readInput(prompt, flags.image ?? []);
  const { harness, forSession } = await setUp(flags, resources);
  const { host, request } = forSession(flags.session);
  return harness.run({ ...request, input }, host);
}

async function readInput(prompt: string | undefined, imagePaths: string[]): Promise<InputPart[]> {
  const piped = prompt === "-" || (prompt === undefined && !process.stdin.isTTY);
  const text = piped
    ? decodeText(await buffer(process.stdin), "The prompt on stdin")
    : (prompt ?? "");
  if (!text.trim() && imagePaths.length === 0) {
    throw new CodexError(
      "invalid",
      'The prompt is empty. Give one, as in: codex-harness run "Fix the failing test"',
    );
  }
  return [text, ...(await Promise.all(imagePaths.map(readImage)))];
}
