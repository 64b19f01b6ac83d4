import { randomBytes } from "node:crypto";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { CodexError, deferredTurn, type InputPart, type Turn } from "@codex-harness/client";
import type { Mode } from "@codex-harness/harness";
import { loadSettings, stateFolder } from "../config.ts";
import { exitCodeOf } from "../exit.ts";
import { decodeText, readImage } from "../files.ts";
import { openHarness } from "../open-harness.ts";
import { loadPlugins } from "../plugins.ts";
import { present } from "../present.ts";
import { personAtTerminal } from "../prompts.ts";
import { reserveStdout } from "../stdout.ts";
import { note } from "../terminal.ts";

export interface RunFlags {
  session?: string;
  cwd?: string;
  mode?: Mode;
  model?: string;
  image?: string[];
  plugin?: string[];
  config?: string;
  json?: boolean;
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
  // Usually an unset shell variable, which must not quietly mean "the default".
  const blank = Object.entries(flags).find(([, value]) => value === "")?.[0];
  if (blank)
    throw new CodexError("invalid", `--${blank} is empty. Give it a value, or leave it out.`);
  const settings = await loadSettings(flags);
  for (const warning of settings.warnings) note(`Note: ${warning}`, "yellow");
  const input = await readInput(prompt, flags.image ?? []);
  const host = await loadPlugins(flags.plugin ?? []);
  const folder = stateFolder();
  const request = {
    session: flags.session,
    input,
    model: flags.model,
    cwd: flags.cwd && resolve(flags.cwd),
  };
  return openHarness(settings, folder, resources).run(request, {
    ...host,
    ...personAtTerminal(),
    agentHome: join(folder, "codex-home"),
  });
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
